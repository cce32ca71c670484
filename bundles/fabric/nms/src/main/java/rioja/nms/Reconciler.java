package rioja.nms;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.apply.Endpoints;
import rioja.nms.apply.Gates;
import rioja.nms.apply.Ledger;
import rioja.nms.apply.SwitchSetup;
import rioja.nms.bridge.Bridges;
import rioja.nms.plan.BlockedException;
import rioja.nms.plan.ChassisOrder;
import rioja.nms.plan.ChassisPlan;
import rioja.nms.plan.WriteOrder;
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
  private final Ledger ledger = new Ledger();
  private final Map<DeviceName, List<Setting>> reporting = new HashMap<>();
  private Optional<ChassisView> former = Optional.empty();
  private Fabric fabric = Fabric.UNKNOWN;
  private Topology planned = new Topology(List.of(), List.of(), List.of());
  private Set<Turn> draining = Set.of();
  private long drainedAtMillis;
  private long quietAtMillis;
  private boolean edited;

  Reconciler(Surroundings surroundings, Meter meter, Bridges bridges) {
    this.bridges = bridges;
    this.surroundings = surroundings;
    this.meter = meter;
  }

  Fabric fabric() {
    return fabric;
  }

  RouteTables routes() {
    return ledger.settled();
  }

  /** When no packet can be left on a route that this manager or its predecessor withdrew. */
  long quietAtMillis() {
    return quietAtMillis;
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
    reporting.clear();
  }

  void distrustTables() {
    ledger.distrust();
    bridges.distrust();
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
    if (!topology.equals(planned)
        || !ledger.holdsSettledPlan(found)
        || !bridges.settledFor(found)) {
      Set<DeviceName> cold = ledger.load(found, navigator);
      RouteTables toKeep = ledger.toKeep(found);
      found = bridges.load(found, topology, toKeep, navigator);
      writes = route(found, topology, toKeep, navigator);
      unwatched = arm(found, cold, scene);
    }
    fabric = endpoints.enable(gates.open(found));
    boolean portsChanged =
        !fabric.ports().equals(surveyed) && !fabric.ports().equals(known.ports());
    return new Outcome(writes > 0 || portsChanged, unwatched);
  }

  private int route(Fabric found, Topology topology, RouteTables toKeep, Navigator navigator) {
    RoutingEngine engine =
        surroundings
            .engine()
            .orElseThrow(
                () ->
                    new BlockedException(
                        "engine-missing",
                        "the routing engine that rioja.nms.engine names is not installed"));
    ChassisPlan plan = bridges.plan(engine, found, topology, toKeep);
    if (surroundings.nowMillis() >= drainedAtMillis) {
      draining = Set.of();
    }
    WriteOrder.Schedule schedule =
        ChassisOrder.of(
            plan, ledger.entries(found), bridges.tables(), bridges.withDeparted(draining));
    long drainMillis = MILLIS_PER_SWITCH * topology.switches().size();
    int writes = 0;
    draining = schedule.occupiedAtAnyTime();
    for (WriteOrder.Step step : schedule.steps()) {
      if (step instanceof WriteOrder.Write write) {
        ReachedSwitch at = Objects.requireNonNull(found.switches().get(write.entry().at()));
        drainedAtMillis = surroundings.nowMillis() + drainMillis;
        ledger.write(navigator, at, write.entry().destination(), write.exit());
        writes++;
      } else if (step instanceof WriteOrder.RemoteWrite write) {
        drainedAtMillis = surroundings.nowMillis() + drainMillis;
        bridges.write(navigator, found, write);
        writes++;
      } else {
        surroundings.pause(drainMillis);
      }
    }
    draining = schedule.occupiedAtEnd();
    // A new manager cannot know what its predecessor withdrew last.
    if (planned.switches().isEmpty() || !plan.turns().containsAll(schedule.occupiedAtAnyTime())) {
      quietAtMillis = surroundings.nowMillis() + drainMillis;
    }
    bridges.settle(plan, found);
    ledger.settle(plan.local());
    planned = topology;
    return writes;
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
