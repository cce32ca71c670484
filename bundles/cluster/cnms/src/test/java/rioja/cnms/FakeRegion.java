package rioja.cnms;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.ChassisCalls;
import rioja.cluster.region.RegionRoute;
import rioja.cluster.region.RegionState;
import rioja.cnms.plan.Ceiling;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Charter;
import rioja.fabric.region.RouteTask;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.routing.astar.AStarEngine;
import rioja.site.SiteFiles;

/**
 * A ring of fake chassis around the real core and a real engine. At every write and every task it
 * checks that the records cover what is sent, and that they have no cycle.
 */
final class FakeRegion implements Surroundings {
  /** Ends the CNMS in the middle of a step. */
  static final class Death extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  final Site site;
  final Map<ChassisName, FakeChassis> chassis = new TreeMap<>();
  final Map<ChassisName, Grant> grants = new TreeMap<>();
  final Set<WantedRoute> routes = new TreeSet<>();

  /** The chassis that got a task, in order. */
  final List<String> tasked = new ArrayList<>();

  final List<String> events = new ArrayList<>();
  Optional<RoutingEngine> engine = Optional.of(new AStarEngine());
  List<Alarm> alarms = List.of();
  int actsToLive = Integer.MAX_VALUE;
  int writes;
  int plans;
  Cnms cnms;

  private final Map<ChassisName, ChassisView> published = new TreeMap<>();
  private Optional<Basis> basis = Optional.empty();
  private long nowMillis;
  private boolean replied;

  /** Port 3 of each chassis leads to port 2 of the next. */
  FakeRegion(int size, String policy) {
    String members =
        IntStream.range(0, size)
            .mapToObj(n -> "c%d: {template: t, number: %d}".formatted(n, n + 1))
            .collect(Collectors.joining(", "));
    String fibres =
        IntStream.range(0, size == 1 ? 0 : size)
            .mapToObj(n -> "[\"c%d/sw0:3\", \"c%d/sw0:2\"]".formatted(n, (n + 1) % size))
            .collect(Collectors.joining(", "));
    site =
        new SiteFiles()
            .read(
                "site",
                """
                format: 1
                idSize: 16
                routing: %s
                templates:
                  t:
                    switches:
                      sw0: {chip: CPS-1848, ports: 0..3}
                    controllers: {ctl0: 0}
                    endpoints: {ep: 1}
                    links: [["sw0:0", ctl0], ["sw0:1", ep]]
                    bridges: ["sw0:2..3"]
                chassis: {%s}
                fibres: [%s]
                """
                    .formatted(policy, members, fibres));
    site.chassis().forEach(each -> chassis.put(each.name(), new FakeChassis(each, site.fibres())));
    cnms = successor();
  }

  FakeChassis get(String name) {
    return chassis.get(new ChassisName(name));
  }

  Orders orders() {
    return new Orders(1, site, chassis.keySet(), List.copyOf(routes));
  }

  /** Cuts or mends the fibre from a chassis to the next. */
  void setCut(int index, boolean cut) {
    Link fibre = site.fibres().get(index);
    for (PortRef end : List.of(fibre.a(), fibre.b())) {
      Set<PortRef> dark = chassis.get(end.device().chassis()).dark;
      if (cut) {
        dark.add(end);
      } else {
        dark.remove(end);
      }
    }
  }

  void replaceCnms() {
    actsToLive = Integer.MAX_VALUE;
    cnms.retire(new RefusedException(RefusedException.Reason.NOT_PRIMARY, "replaced"));
    cnms = successor();
  }

  /** Runs for a simulated minute, with a successor for a CNMS that dies. */
  RegionState run() {
    for (long end = nowMillis + 60_000; nowMillis < end; ) {
      cnms.see(
          chassis.values().stream()
              .filter(each -> each.managed)
              .map(
                  each ->
                      new ChassisStatus(
                          each.declared.name(),
                          new BoardName(each.declared.name() + "/ctl0"),
                          null,
                          each.term))
              .toList());
      chassis.values().stream()
          .filter(each -> each.managed)
          .forEach(each -> published.put(each.declared.name(), each.view()));
      published.values().forEach(cnms::see);
      replied = false;
      try {
        long due = cnms.step();
        nowMillis = replied ? nowMillis : Math.max(nowMillis + 1, Math.min(due, end));
      } catch (Death death) {
        replaceCnms();
      }
    }
    return cnms.state();
  }

  CompletableFuture<RegionRoute> add(String a, String b) {
    CompletableFuture<RegionRoute> reply = new CompletableFuture<>();
    cnms.addRoute(a, b, reply);
    run();
    return reply;
  }

  CompletableFuture<Boolean> remove(String a, String b) {
    CompletableFuture<Boolean> reply = new CompletableFuture<>();
    cnms.removeRoute(a, b, reply);
    run();
    return reply;
  }

  /** The remote routes of all chassis. */
  List<RemoteRoutes.Route> installed() {
    return chassis.values().stream().flatMap(each -> each.routes.routes().stream()).toList();
  }

  @Override
  public long nowMillis() {
    return nowMillis;
  }

  @Override
  public String engineName() {
    return "chosen";
  }

  @Override
  public Optional<RoutingEngine> engine() {
    plans++;
    return engine;
  }

  @Override
  public void store(List<Grant> changed) {
    for (Grant grant : changed) {
      write();
      basis = Optional.empty();
      grants.put(grant.chassis(), grant);
      assertThat(Ceiling.union(grants.values().stream().map(Grant::ceiling).toList()).cycles())
          .isEmpty();
      requireCovered(grant.chassis(), chassis.get(grant.chassis()).charter);
    }
  }

  @Override
  public void conclude(Basis done, List<ChassisName> gone) {
    write();
    basis = Optional.of(done);
    gone.forEach(grants::remove);
  }

  @Override
  public void setRouteWanted(WantedRoute route, boolean wanted) {
    write();
    if (wanted) {
      routes.add(route);
    } else {
      routes.remove(route);
    }
  }

  @Override
  public CompletableFuture<ChassisCalls.Receipt> send(
      ChassisName name, ChassisCalls.Errand errand, Duration deadline) {
    act();
    FakeChassis target = chassis.get(name);
    if (target.stalled) {
      replied = true;
      return CompletableFuture.failedFuture(
          new RefusedException(RefusedException.Reason.UNAVAILABLE, "stalled"));
    }
    RouteTask task = errand.task();
    if (task != null) {
      assertThat(task.charter().version())
          .isEqualTo(grants.get(name).version())
          .isGreaterThan(target.charter.version());
      requireCovered(name, task.charter());
      tasked.add(name.text());
      target.accept(task);
    }

    replied = true;
    return CompletableFuture.completedFuture(new ChassisCalls.Receipt(target.charter.version()));
  }

  @Override
  public void record(String kind, String subject, String message) {
    events.add(kind);
  }

  @Override
  public void setAlarms(List<Alarm> current) {
    alarms = current;
  }

  private void requireCovered(ChassisName name, Charter charter) {
    Ceiling ceiling = grants.get(name).ceiling();
    assertThat(ceiling.ports().containsAll(charter.fibres())).isTrue();
    assertThat(ceiling.transits().containsAll(charter.transits())).isTrue();
  }

  private Cnms successor() {
    return new Cnms(1, orders(), List.copyOf(grants.values()), basis, this);
  }

  private void write() {
    act();
    writes++;
  }

  private void act() {
    if (actsToLive-- <= 0) {
      throw new Death();
    }
  }
}
