package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.RouteTask;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.Topology;
import rioja.nms.Pace;
import rioja.nms.plan.Border;
import rioja.nms.plan.OfflinePlan;
import rioja.nms.plan.RemoteEntry;
import rioja.nms.plan.RemoteTables;
import rioja.nms.plan.Transits;
import rioja.routing.astar.AStarEngine;
import rioja.twin.End;

/** A scenario with several chassis, in which the test does a CNMS's work. */
abstract class RegionScenario extends Scenario {
  private long version;

  Crew crew(String name) {
    return rig.crew(name);
  }

  ChassisView view(String chassis) {
    return crew(chassis).view().orElseThrow();
  }

  Bridging bridging(String chassis) {
    return view(chassis).bridging();
  }

  @Override
  PortView port(String name) {
    PortRef port = PortRef.parse(name);
    return view(port.device().chassis().text()).ports().stream()
        .filter(each -> each.port().equals(port))
        .findFirst()
        .orElseThrow();
  }

  String alarm(String kind, String subject) {
    return rig.controllers().stream()
        .flatMap(board -> board.alarms().stream())
        .filter(alarm -> alarm.kind().equals(kind) && alarm.subject().equals(subject))
        .findFirst()
        .orElseThrow()
        .message();
  }

  /** A region whose chassis have converged and have been joined as an engine plans it. */
  void bringUpJoined(String site, Pace pace) {
    bringUp(site, pace);
    join();
    requireJoined();
    mark();
  }

  void requireJoined() {
    referee.requireConverged();
    referee.requireJoined(rig.crewsAtWork());
  }

  ChassisView accept(String chassis, RouteTask task) {
    CompletableFuture<ChassisView> reply = crew(chassis).accept(task);
    rig.await(chassis + " to accept its task", reply::isDone);
    return reply.join();
  }

  /**
   * A charter for all senders. Each way is "destination inlet... > outlet...", with local ports.
   */
  RouteTask task(String chassis, String fibres, String transits, String... ways) {
    Function<String, List<PortRef>> ports =
        text -> words(text).map(port -> PortRef.parse(chassis + "/" + port)).toList();
    List<Transit> permitted =
        words(transits)
            .map(pair -> ports.apply(pair.replace('>', ' ')))
            .map(ends -> new Transit(ends.get(0), ends.get(1)))
            .toList();
    List<Crossing> crossings = new ArrayList<>();
    for (String way : ways) {
      String[] parts = way.split("[ >]", 2)[1].split(">");
      crossings.add(
          new Crossing(
              new ChassisName(words(way).findFirst().orElseThrow()),
              null,
              ports.apply(parts[0]),
              ports.apply(parts[1]).stream().map(port -> new Crossing.Outlet(port, 1)).toList()));
    }
    return new RouteTask(new Charter(++version, ports.apply(fibres), permitted, crossings), null);
  }

  /** Plans the whole region afresh, and gives each chassis its part. None may have transits yet. */
  Map<ChassisName, ChassisRoutes> join() {
    List<RegionRequest.Member> members = new ArrayList<>();
    for (Crew crew : rig.crewsAtWork()) {
      ChassisRoutes installed =
          new ChassisRoutes(crew.view().orElseThrow().routes(), RemoteRoutes.EMPTY);
      members.add(new RegionRequest.Member(crew.name(), topology(crew), installed, false));
    }
    List<Topology.Trunk> fibres =
        rig.site().fibres().stream().map(f -> new Topology.Trunk(f.a(), f.b(), 1)).toList();
    Map<ChassisName, ChassisRoutes> plan =
        new AStarEngine().routeRegion(new RegionRequest(members, fibres));
    for (Crew crew : rig.crewsAtWork()) {
      ChassisRoutes routes = plan.get(crew.name());
      accept(crew.name().text(), new RouteTask(charter(crew, routes), routes));
    }
    rig.settle();
    return plan;
  }

  /** Requires that the pairs whose paths are still whole have kept them. */
  void requireIntactPathsKept(Map<List<String>, List<End.Pin>> before) {
    Map<List<String>, List<End.Pin>> intact = new HashMap<>(before);
    intact
        .values()
        .removeIf(path -> path.stream().anyMatch(pin -> twin.peer(pin.toString()).isEmpty()));
    assertThat(intact).isNotEmpty();
    assertThat(referee.paths()).containsAllEntriesOf(intact);
  }

  private Charter charter(Crew crew, ChassisRoutes routes) {
    List<PortRef> fibres =
        rig.site().fibres().stream()
            .flatMap(fibre -> Stream.of(fibre.a(), fibre.b()))
            .filter(end -> end.device().chassis().equals(crew.name()))
            .toList();
    Border border = new Border(topology(crew), fibres, List.of());
    Map<RemoteEntry, List<Exit>> entries = new HashMap<>();
    routes
        .remote()
        .forEach((in, to, out) -> entries.put(border.entry(in, to), List.of(Exit.port(out))));
    List<Crossing> crossings =
        rig.crewsAtWork().stream()
            .filter(other -> !other.equals(crew))
            .map(other -> crossing(other.name(), fibres, routes.remote()))
            .toList();
    List<Transit> transits = Transits.madeBy(border, routes.local(), new RemoteTables(entries));
    return new Charter(++version, fibres, transits, crossings);
  }

  private static Crossing crossing(ChassisName to, List<PortRef> fibres, RemoteRoutes routes) {
    return new Crossing(
        to,
        null,
        fibres.stream().filter(in -> routes.exit(in, to).isPresent()).toList(),
        routes.routes().stream()
            .filter(route -> route.chassis().contains(to))
            .map(route -> route.ingress().device().port(route.port()))
            .filter(fibres::contains)
            .distinct()
            .map(port -> new Crossing.Outlet(port, 1))
            .toList());
  }

  private static Topology topology(Crew crew) {
    return OfflinePlan.topology(crew.chassis().wiring());
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.trim().split(" +")).filter(word -> !word.isEmpty());
  }
}
