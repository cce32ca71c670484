package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.cli.Main;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.platform.Json;
import rioja.routing.balanced.BalancedEngine;

class RoutingBenchmarkTest {
  private final RoutingEngine engine = new BalancedEngine();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @Test
  void theSmallFabricsMeetTheirTargets() throws IOException {
    assertThat(judged("ring8,torus16")).hasSize(10).allMatch(Metric::met);
  }

  @Test
  @Tag("long")
  void theLargeFabricsMeetTheirTargets() throws IOException {
    assertThat(judged("torus64,torus200")).hasSize(11).allMatch(Metric::met);
  }

  @Test
  void anUnknownFabricIsRefused() {
    assertThat(run("bench", "routing", "--fabrics", "ring9")).isEqualTo(2);
    assertThat(err.toString()).contains("ring8", "ring9");
  }

  @Test
  void oneChassisGetsTheLeastPossibleLoadOnShortestPaths() {
    RegionRequest region = PlanTimer.region(SingleChassis.json());

    Flows flows = new Flows(region, engine.routeRegion(region));

    assertThat(flows.maxLinkLoad()).isEqualTo(92);
    assertThat(flows.meanHops()).isCloseTo(Flows.shortestHops(region), within(1e-9));
  }

  @Test
  void noCutInARingMovesAnIntactFlow() {
    RegionRequest region = PlanTimer.region(DualStars.ring(5).json());
    Map<ChassisName, ChassisRoutes> plan = engine.routeRegion(region);

    for (Topology.Trunk fibre : region.fibres()) {
      RegionRequest without = FibreCut.without(fibre, region, plan);
      FibreCut cut = new FibreCut(region, fibre, plan, engine.routeRegion(without));

      assertThat(cut.brokenFlows()).isPositive();
      assertThat(cut.intactFlowsMoved()).isZero();
      assertThat(cut.repaired().unreachablePairs()).isZero();
    }
  }

  @Test
  void planningAfreshAfterACutCountsAsMovingFlows() {
    RegionRequest region = PlanTimer.region(DualStars.ring(4).json());
    RegionRequest cold = new RegionRequest(region.chassis(), region.fibres().subList(1, 8));

    FibreCut cut =
        new FibreCut(
            region, region.fibres().get(0), engine.routeRegion(region), engine.routeRegion(cold));

    assertThat(cut.intactFlowsMoved()).isPositive();
    assertThat(cut.writes()).isGreaterThan(cut.erasures());
  }

  @Test
  void routesThatAllRunOneWayRoundARingAreFoundToDeadlock() {
    RegionRequest region = PlanTimer.region(DualStars.ring(3).json());
    Map<ChassisName, ChassisRoutes> plan = new HashMap<>(engine.routeRegion(region));
    List<ChassisName> names = List.copyOf(plan.keySet());
    plan.replaceAll(
        (name, routes) -> {
          List<ChassisName> others = names.stream().filter(each -> !each.equals(name)).toList();
          List<RemoteRoutes.Route> clockwise =
              Stream.of(14, 16)
                  .map(in -> new RemoteRoutes.Route(PortRef.parse(name + "/sw0:" + in), 15, others))
                  .toList();
          return new ChassisRoutes(routes.local(), RemoteRoutes.of(clockwise));
        });

    Flows flows = new Flows(region, plan);

    assertThat(flows.channelsOnCycles()).isPositive();
    assertThat(flows.unreachablePairs()).isEqualTo(3 * 49 * 100);
  }

  @Test
  void aPrintedPlanJoinsAllEndpointsAcrossTheFibres(@TempDir Path folder) throws IOException {
    Path site = Files.writeString(folder.resolve("ring.json"), DualStars.ring(3).json());

    assertThat(run("plan", site.toString())).as(err::toString).isZero();

    assertThat(Traffic.joins(150, out.toString())).isTrue();
  }

  private List<Metric> judged(String fabrics) throws IOException {
    assertThat(run("bench", "routing", "--json", "--fabrics", fabrics)).as(err::toString).isZero();
    return Json.newMapper().readValue(out.toByteArray(), Benchmark.Report.class).metrics().stream()
        .filter(metric -> metric.met() != null)
        .toList();
  }

  private int run(String... arguments) {
    return Main.run(List.of(arguments), Map.of(), out, err);
  }
}
