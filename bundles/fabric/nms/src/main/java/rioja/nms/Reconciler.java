package rioja.nms;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.apply.Endpoints;
import rioja.nms.apply.Gates;
import rioja.nms.apply.Ledger;
import rioja.nms.apply.SwitchSetup;
import rioja.nms.bridge.Bridges;
import rioja.nms.check.Audit;
import rioja.nms.overlay.Cover;
import rioja.nms.overlay.Overlayer;
import rioja.nms.plan.BlockedException;
import rioja.nms.plan.ChassisOrder;
import rioja.nms.plan.ChassisPlan;
import rioja.nms.plan.WriteOrder;
import rioja.nms.report.Views;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.Scene;
import rioja.nms.survey.SeenPort;
import rioja.nms.survey.Surveyor;
import rioja.nms.survey.Template;

/**
 * The one loop that serves boot, hot-plug, repair and takeover: observe, plan, take the difference,
 * apply it in a safe order, verify. It remembers only what saves transactions, and after any
 * failure it forgets that too and starts from the hardware.
 */
final class Reconciler {
  /** The drivers' packet time-to-live of 10 ms, at the top of its tolerance. */
  private static final long MILLIS_PER_SWITCH = 14;

  /** What a round did, and where an event may have come before the switch could report it. */
  record Outcome(boolean changedAnything, Set<PortRef> lookAgain) {}

  private final Surroundings surroundings;
  private final Meter meter;
  private final Bridges bridges;
  private final Cover cover;
  private final Overlayer overlayer;
  private final Ledger ledger;
  private final Construction construction;
  private final Map<DeviceName, List<Setting>> reporting = new HashMap<>();
  private Optional<ChassisView> former = Optional.empty();
  private Fabric fabric = Fabric.UNKNOWN;
  private Topology planned = new Topology(List.of(), List.of(), List.of());

  private long quietAtMillis;
  private boolean edited;

  Reconciler(Surroundings surroundings, Meter meter, Bridges bridges, Cover cover) {
    this.cover = cover;
    overlayer = new Overlayer(cover, surroundings::nowMillis, surroundings::pause);
    ledger = new Ledger(cover);
    construction = new Construction(surroundings, ledger, bridges);
    this.bridges = bridges;
    this.surroundings = surroundings;
    this.meter = meter;
  }

  Fabric fabric() {
    return fabric;
  }

  Overlayer overlayer() {
    return overlayer;
  }

  /** What the manager has set, for an audit. */
  Audit.Plan plan() {
    return new Audit.Plan(fabric, ledger.settled(), bridges, cover);
  }

  RouteTables routes() {
    return ledger.settled();
  }

  /** When no packet can be left on a route that this manager or its predecessor withdrew. */
  long quietAtMillis() {
    return Math.max(quietAtMillis, overlayer.drainedAtMillis());
  }

  /** Takes on what an earlier template had in service, so that what has left it is taken out. */
  void inherit(ChassisView view) {
    ledger.adopt(view.routes());
    former = former.or(() -> Optional.of(view));
  }

  void manage(Template template) {
    ledger.manage(template);
    forget();
  }

  /** Takes an edited template, which may wire ports that have no events yet. */
  void edit(Template template) {
    manage(template);
    bridges.manage(template);
    edited = true;
  }

  void forget() {
    fabric = Fabric.UNKNOWN;
    ledger.forget();
    bridges.forget();
    overlayer.forget();
    reporting.clear();
  }

  void distrustTables() {
    ledger.distrust();
    bridges.distrust();
    overlayer.forget();
  }

  /** Has the next look at this port explore its link, however sound the port seems. */
  void doubt(PortRef port) {
    fabric =
        fabric.with(Map.of(port, fabric.port(port).orElseThrow().with(new Finding.Unexplored())));
  }

  Outcome run(Scene scene, Predicate<PortRef> suspect) {
    Fabric known = fabric;
    fabric = Fabric.UNKNOWN;
    Navigator navigator = scene.navigator();
    Gates gates = new Gates(navigator, scene.template());
    Endpoints endpoints = new Endpoints(navigator, scene.template().chassis().idSize());

    Fabric found = bridges.admit(Surveyor.survey(scene, known, suspect));
    meter.chargeTo(Meter.Purpose.CHANGE);
    Map<PortRef, SeenPort> surveyed = found.ports();
    if (former.isPresent()) {
      gates.closeUnlisted(found, former.get());
      former = Optional.empty();
    }
    found = endpoints.number(gates.close(found));

    Topology topology = found.topology(at -> navigator.chip(at).routes().shape());
    int writes = 0;
    Set<PortRef> unwatched = Set.of();
    reconsider(scene, found);
    if (!topology.equals(planned)
        || !ledger.holdsSettledPlan(found)
        || !bridges.settledFor(found)) {
      overlayer.load(scene.template(), found, navigator, bridges.inheritedRoutes());
      Set<DeviceName> cold = ledger.load(found, navigator);
      RouteTables toKeep = ledger.toKeep(found);
      found = loadBridges(scene, found, topology, toKeep);
      writes = route(scene, found, topology, toKeep);
      unwatched = arm(found, cold, scene);
    } else if (!overlayer.settledFor(found)) {
      writes = overlay(scene, found);
    }
    fabric = endpoints.enable(gates.open(found));
    boolean portsChanged =
        !fabric.ports().equals(surveyed) && !fabric.ports().equals(known.ports());
    return new Outcome(writes > 0 || portsChanged, unwatched);
  }

  private Fabric loadBridges(Scene scene, Fabric found, Topology topology, RouteTables local) {
    return bridges.load(
        found,
        topology,
        local,
        scene.navigator(),
        derived ->
            overlayer.transitsMade(scene.template(), () -> preview(scene, found, local, derived)),
        presumed ->
            overlayer.isLaid() && presumed.hasLinksOf(preview(scene, found, local, Bridging.NONE)));
  }

  private void reconsider(Scene scene, Fabric found) {
    bridges.reconsider(
        presumed ->
            !overlayer.due()
                && presumed.hasLinksOf(preview(scene, found, ledger.settled(), Bridging.NONE)));
  }

  /** Changes the networks' entries alone. */
  private int overlay(Scene scene, Fabric found) {
    overlayer.load(scene.template(), found, scene.navigator(), Optional.empty());
    return overlayer.resurface(
        scene,
        found,
        () -> preview(scene, found, ledger.settled(), bridges.bridging()),
        construction.none(found, scene.navigator()),
        drainMillis(found));
  }

  private static ChassisView preview(
      Scene scene, Fabric found, RouteTables local, Bridging bridging) {
    return new Views(scene.template(), found).view(Term.NONE, 0, local, bridging);
  }

  private static long drainMillis(Fabric found) {
    return MILLIS_PER_SWITCH * found.switches().size();
  }

  private int route(Scene scene, Fabric found, Topology topology, RouteTables toKeep) {
    RoutingEngine engine =
        surroundings
            .engine()
            .orElseThrow(
                () ->
                    new BlockedException(
                        "engine-missing",
                        "the routing engine that rioja.nms.engine names is not installed"));
    ChassisPlan plan = bridges.plan(engine, found, topology, toKeep);
    WriteOrder.Schedule schedule =
        ChassisOrder.of(
            plan,
            ledger.entries(found),
            bridges.tables(),
            bridges.withDeparted(construction.draining()));
    long drainMillis = drainMillis(found);
    Bridging bridging = new Bridging(bridges.charter().orElseThrow(), plan.remote(), plan.cutOff());
    int overlaid =
        overlayer.resurface(
            scene,
            found,
            () -> preview(scene, found, plan.local(), bridging),
            construction.of(schedule, found, scene.navigator(), drainMillis),
            drainMillis);
    // A new manager cannot know what its predecessor withdrew last.
    if (planned.switches().isEmpty() || !plan.turns().containsAll(schedule.occupiedAtAnyTime())) {
      quietAtMillis = surroundings.nowMillis() + drainMillis;
    }
    bridges.settle(plan, found);
    ledger.settle(plan.local());
    planned = topology;
    return overlaid
        + (int)
            schedule.steps().stream().filter(step -> !(step instanceof WriteOrder.Drain)).count();
  }

  /**
   * Turns events on, now that they have a route, and gives the ports whose link may have come up
   * too early to be reported. A switch that was in service has its other settings left to the
   * audit.
   */
  private Set<PortRef> arm(Fabric found, Set<DeviceName> cold, Scene scene) {
    Set<PortRef> unwatched = new HashSet<>();
    reporting.keySet().retainAll(found.switches().keySet());
    reporting.keySet().removeAll(found.newcomers());
    for (ReachedSwitch at : found.switches().values()) {
      SwitchSetup setup = new SwitchSetup(scene.template(), at, scene.navigator().chip(at));
      Registers device = scene.navigator().to(at);
      List<Setting> wanted = setup.reporting(ledger.settled());
      boolean redirected =
          !wanted.equals(reporting.put(at.name(), wanted)) && Verified.ensure(device, wanted);
      if (cold.contains(at.name())) {
        setup.arm(found, scene.navigator());
      } else if (edited) {
        setup.armNewPorts(found, scene.navigator());
      }
      if (redirected || edited || cold.contains(at.name())) {
        scene.template().wiredPorts(at.spec()).stream()
            .map(at.name()::port)
            .filter(port -> !found.port(port).orElseThrow().up())
            .forEach(unwatched::add);
      }
    }
    edited = false;
    return unwatched;
  }
}
