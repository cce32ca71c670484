package rioja.simulation.network;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.coordination.federation.FederationState;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Site;
import rioja.networks.book.Keys;
import rioja.platform.BoardName;
import rioja.simulation.Controller;
import rioja.simulation.Crew;
import rioja.simulation.Rig;
import rioja.simulation.region.Headquarters;

/** One region: its etcd, its CNMS, and the roles that etcd records. */
final class Province {
  private static final long TICK_MILLIS = 50;
  private static final int LEASE_MILLIS = 3000;
  private static final long SILENT_AFTER_MILLIS = 1500;
  private static final String SEAT = "/CNMS";

  private final World world;
  private final Rig rig;
  private final RegionName name;
  private final List<Crew> crews;
  private final Headquarters headquarters;
  private final MemoryEtcd etcd = new MemoryEtcd();
  private Optional<Node> seat = Optional.empty();
  private Optional<CnmsRole.Voice> voice = Optional.empty();
  private long term;
  private long renewedMillis;
  private long vacantUntilMillis;

  Province(World world, Site.Region region) {
    this.world = world;
    rig = world.rig();
    name = new RegionName(region.name());
    crews = region.chassis().stream().map(each -> rig.crew(each.text())).toList();
    headquarters = new Headquarters(rig, crews, world.random());
    headquarters.replace(false);
    rig.after(0, this::tick);
  }

  RegionName name() {
    return name;
  }

  List<Crew> crews() {
    return crews;
  }

  Set<ChassisName> chassis() {
    return crews.stream().map(Crew::name).collect(Collectors.toSet());
  }

  List<Controller> controllers() {
    return crews.stream().flatMap(crew -> crew.controllers().stream()).toList();
  }

  Headquarters headquarters() {
    return headquarters;
  }

  MemoryEtcd etcd() {
    return etcd;
  }

  /** The process whose key stands, though it may have died. */
  Optional<Node> seat() {
    return seat;
  }

  /** The active CNMS, once there is one. */
  Node cnms() {
    rig.await("a CNMS in " + name, () -> seat.flatMap(this::voiceOf).isPresent());
    return seat.orElseThrow();
  }

  Optional<CnmsRole.Voice> voiceOf(Node node) {
    return voice.filter(
        any ->
            seat.equals(Optional.of(node))
                && !node.strands().dead()
                && node.controller().reachesEtcd());
  }

  Optional<Guard> fenceOf(Controller board) {
    return board
        .tenure()
        .<Guard>map(tenure -> new Guard.Holds(termKey(board.crew()), tenure.term().toString()))
        .filter(etcd::holds);
  }

  List<ChassisView> views() {
    return crews.stream().flatMap(crew -> rig.etcd().view(crew.name()).stream()).toList();
  }

  FederationState.MemberState asMember() {
    return new FederationState.MemberState(
        name,
        controllers().stream()
            .map(board -> new BoardAddress(new BoardName(board.name().text()), "simulated"))
            .toList(),
        rig.nowMillis() - renewedMillis > SILENT_AFTER_MILLIS
            ? FederationState.Standing.SILENT
            : FederationState.Standing.ACTIVE,
        0);
  }

  /** The records of networks, but for the counters that only ever rise. */
  List<String> records() {
    return etcd.read(Keys.ROOT).entries().keySet().stream()
        .filter(key -> !key.equals(Keys.FENCE) && !key.matches(".*/(books/[^/]*|seals)/serial"))
        .toList();
  }

  /** Ends the CNMS's term, though its board lives on. */
  void vacate(long forMillis) {
    seat = Optional.empty();
    voice = Optional.empty();
    vacantUntilMillis = rig.nowMillis() + forMillis;
    etcd.install(SEAT, "nobody");
    headquarters.replace(false);
  }

  void setEtcdUp(boolean up) {
    rig.etcd().setUp(chassis(), up);
  }

  void emptyEtcd() {
    vacate(world.random().nextInt(LEASE_MILLIS));
    etcd.empty();
    rig.etcd().empty(chassis());
    headquarters.loseRecords();
  }

  private void tick() {
    rig.after(TICK_MILLIS, this::tick);
    crews.forEach(crew -> etcd.install(termKey(crew), rig.etcd().term(crew.name()).toString()));
    if (seat.filter(Province::isFit).isPresent()) {
      renewedMillis = rig.nowMillis();
    } else if (seat.isPresent()) {
      if (rig.nowMillis() - renewedMillis > LEASE_MILLIS) {
        vacate(0);
      } else if (seat.flatMap(this::voiceOf).isEmpty()) {
        voice = Optional.empty();
        headquarters.replace(false);
      }
    } else if (rig.nowMillis() >= vacantUntilMillis) {
      elect();
    }
    if (seat.filter(Province::isFit).isPresent() && voice.isEmpty()) {
      vacate(0);
    }
  }

  private void elect() {
    List<Node> fit =
        controllers().stream()
            .flatMap(board -> world.node(new BoardName(board.name().text())).stream())
            .filter(Province::isFit)
            .toList();
    if (!fit.isEmpty()) {
      seat = Optional.of(world.pick(fit));
      term++;
      voice = Optional.of(new CnmsRole.Voice(name, term, etcd.install(SEAT, Long.toString(term))));
      renewedMillis = rig.nowMillis();
      headquarters.replace(true);
      world.note("cnms", seat.orElseThrow().board() + " speaks for " + name);
    }
  }

  private static boolean isFit(Node node) {
    return !node.strands().dead() && !node.strands().held() && node.controller().reachesEtcd();
  }

  private static String termKey(Crew crew) {
    return "/BOX/" + crew.name();
  }
}
