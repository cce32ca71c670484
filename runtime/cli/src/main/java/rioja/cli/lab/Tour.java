package rioja.cli.lab;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import rioja.client.ChassisClient;
import rioja.client.HeldLock;
import rioja.client.LockClient;
import rioja.client.NetworkClient;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Event;
import rioja.coordination.lock.LockName;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.routing.RouteTables;
import rioja.http.documents.Limits;
import rioja.lab.Lab;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Patience;
import rioja.twin.Stats;

/** The demo's story. Its claims rest on the twin's own counts wherever the twin has one. */
final class Tour {
  private static final int ENDPOINTS = 50;
  private static final int PER_BOARD = 4;
  private static final String FROM = "c0/s0/ep0";
  private static final String TO = "c0/s7/ep2";
  private static final String FAR = "c1/s7/ep2";
  private static final SlotName SLOT = new SlotName("c0/s3");
  private static final String NODE_KEYS = "/rioja/views/c0/nodes/";

  private final Lab lab;
  private final ChassisClient chassis;
  private final Narrator narrator;

  Tour(Lab lab, Narrator narrator) {
    this.lab = lab;
    this.chassis = lab.client().chassis();
    this.narrator = narrator;
  }

  void take() throws IOException {
    lookAround();
    lookIntoEtcd();
    crossTheFibre();
    reserveBandwidth();
    takeTurns();
    new GridTour(lab, narrator).take();
    pullABoard();
    cutALink();
    killThePrimary();
    new UpgradeTour(lab, narrator).take();
    narrator.chapter("All along", "The twin judged the switches' tables after every single write.");
    narrator.run("lab stats");
    narrator.check(lab.stats().unsafeStates() == 0, "no write made a loop or risked a deadlock");
  }

  private void lookAround() {
    narrator.run("status");
    ChassisStatus roles = roles();
    narrator.check(
        roles.primary() != null && roles.standby() != null, "one controller leads, one stands by");
    narrator.say("Each primary has found every endpoint, and given it the ID of its position.");
    narrator.run("nodes");
    narrator.check(
        lab.client().all().nodes().filter(Tour::isOnline).items().size() == 2 * ENDPOINTS,
        "all " + 2 * ENDPOINTS + " endpoints are online");
    narrator.say("A trace reads the switches themselves, hop by hop.");
    narrator.run("trace " + FROM + " " + TO);
    narrator.check(trace().hops().size() == 3, "the packet takes a shortest way, over 3 switches");
  }

  private void lookIntoEtcd() {
    narrator.chapter("Its records", "The roles and the whole fabric are published in etcd.");
    narrator.run("lab keys /BOX");
    narrator.check(lab.keys("/BOX/c0/NMS/").size() == 2, "both controllers are listed under /BOX");
    narrator.run("lab keys " + NODE_KEYS);
    List<String> keys = lab.keys(NODE_KEYS).stream().map(EtcdKeys.Entry::key).toList();
    narrator.check(
        online().stream().allMatch(node -> keys.stream().anyMatch(key -> names(key, node))),
        "every endpoint has a key");
  }

  private void crossTheFibre() {
    narrator.chapter("Across the fibre", "One board is the CNMS, and has routed between the two.");
    narrator.run("region");
    narrator.run("trace " + FROM + " " + FAR);
    PortRef fibre = fibreTaken();
    narrator.say("That fibre is cut, at " + fibre + ".");
    happen("lab cut " + fibre);
    narrator.run("trace " + FROM + " " + FAR);
    narrator.check(!fibreTaken().equals(fibre), "it takes the other fibre");
    happen("lab mend " + fibre);
    narrator.say("A check reads the switches of both chassis, and follows every pair.");
    narrator.run("check");
  }

  private PortRef fibreTaken() {
    RouteTrace trace = chassis.trace(FROM, FAR);
    List<RouteTrace.Hop> near =
        trace.hops().stream().filter(hop -> hop.at().chassis().equals(chassis.name())).toList();
    narrator.check(
        trace.failure() == null && near.size() < trace.hops().size(),
        "the packet crosses a fibre, and arrives in c1");
    RouteTrace.Hop last = near.get(near.size() - 1);
    return last.at().port(Objects.requireNonNull(last.out()));
  }

  private void reserveBandwidth() {
    narrator.chapter("A logical network", "Two processors ask for 6 of their links' 8 Gbps.");
    NetworkClient networks = lab.client().networks();
    narrator.run("network create video --members " + FROM + "," + FAR + " --bandwidth 6Gbps");
    narrator.run("capacity --reserved");
    List<LinkCapacity> booked = networks.capacity(null, null, true);
    narrator.check(
        booked.stream().map(LinkCapacity::from).toList().containsAll(exits(FROM, FAR)),
        "every link that a traced packet takes is reserved");
    narrator.say("A second network wants more than the first has left.");
    narrator.runToFail("network create radar --members " + FROM + "," + TO + " --bandwidth 3Gbps");
    narrator.check(
        networks.list().size() == 1 && networks.capacity(null, null, true).equals(booked),
        "it is refused, and reserves nothing");
    narrator.run("network delete video");
    narrator.check(networks.capacity(null, null, true).isEmpty(), "all capacity is free again");
  }

  private List<PortRef> exits(String from, String to) {
    return chassis.trace(from, to).hops().stream()
        .map(hop -> hop.at().port(Objects.requireNonNull(hop.out())))
        .toList();
  }

  private void takeTurns() {
    narrator.chapter("Taking turns", "A lock holds across regions. The tour takes one.");
    LockClient locks = lab.client().locks();
    try (HeldLock held = locks.acquire(new LockName("fibres"), "the tour", Patience.LIMIT)) {
      narrator.run("locks");
      narrator.runToFail("lock run fibres --timeout 1s -- true");
      narrator.check(!held.ending().isDone(), "a command that wants it is kept waiting");
    }
    narrator.say("The tour releases it.");
    narrator.run("lock run fibres --timeout 1m -- true");
    narrator.check(locks.list().claims().isEmpty(), "the command has run, and released it too");
  }

  private void pullABoard() {
    narrator.chapter("A board is pulled", "Slot 3 of c0 holds a switch and four processors.");
    List<NodeView> before = online();
    RouteTables routes = chassis.routes();
    happen("lab pull " + SLOT);
    List<NodeView> staying =
        before.stream().filter(node -> !node.name().slot().equals(Optional.of(SLOT))).toList();
    narrator.check(
        online().equals(staying) && staying.size() == ENDPOINTS - PER_BOARD,
        "its 4 endpoints are gone, and the other 46 of c0 are online");
    narrator.check(
        routes.exits().entrySet().containsAll(chassis.routes().exits().entrySet()),
        "routes were only withdrawn; none moved");
    narrator.say("It comes back cold, with no IDs and empty tables.");
    happen("lab insert " + SLOT);
    narrator.check(online().equals(before), "all 50 are online, with the IDs that they had");
  }

  private void cutALink() {
    RouteTrace.Hop first = trace().hops().get(0);
    PortRef uplink = first.at().port(Objects.requireNonNull(first.out()));
    narrator.chapter("A link is cut", "The traced packet leaves its slot through " + uplink + ".");
    Stats repair = happen("lab cut " + uplink);
    narrator.run("trace " + FROM + " " + TO);
    RouteTrace detour = trace();
    narrator.check(
        detour.failure() == null && !detour.hops().contains(first),
        "it arrives over the other central switch");
    narrator.check(
        online().size() == ENDPOINTS && repair.routeChanges() > 0,
        "all 50 are still online, on new routes");
  }

  private void killThePrimary() {
    ChassisStatus before = roles();
    narrator.chapter("The primary dies", before.primary() + " gets SIGKILL, with no warning.");
    Stats takeover = happen("lab kill " + before.primary());
    narrator.run("status");
    ChassisStatus after = roles();
    narrator.check(
        Objects.equals(after.primary(), before.standby()) && after.term().isAfter(before.term()),
        "the standby is primary, in a new term");
    narrator.check(
        takeover.routeChanges() == 0 && takeover.portResets() == 0,
        "the takeover changed no route and reset no port");
    narrator.say("The old primary boots again.");
    narrator.run("lab start " + before.primary());
    Patience.await("a standby", () -> roles().standby() != null);
    narrator.run("status");
    narrator.check(
        Objects.equals(roles().standby(), before.primary()), "it stands by, and displaces nobody");
  }

  /** Causes a fault, shows what Rioja did about it, and returns what the twin counted meanwhile. */
  private Stats happen(String command) {
    Stats before = lab.stats();
    List<Event> known = chassis.events(Limits.EVENTS);
    narrator.run(command);
    narrator.run("wait");
    long news = chassis.events(Limits.EVENTS).stream().filter(e -> !known.contains(e)).count();
    narrator.run("events --chassis c0 --limit " + news);
    narrator.check(news > 0, "the history tells of it");
    return lab.stats().since(before);
  }

  private static boolean names(String key, NodeView node) {
    String name = node.name().text();
    return key.endsWith(name.substring(name.indexOf('/')));
  }

  private ChassisStatus roles() {
    return lab.client().status().chassis().get(0);
  }

  private List<NodeView> online() {
    return chassis.nodes().stream().filter(Tour::isOnline).toList();
  }

  private static boolean isOnline(NodeView node) {
    return node.state() == DeviceState.ONLINE;
  }

  private RouteTrace trace() {
    return chassis.trace(FROM, TO);
  }
}
