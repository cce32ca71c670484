package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.platform.RefusedException;
import rioja.routing.balanced.BalancedEngine;

@Command(
    name = "routing",
    description = {
      "Plan regions with the balanced engine: load, hops, CPU time, and the cost of a cut fibre.",
      "Needs no lab. With --peers, OpenSM needs some ten minutes for torus200."
    },
    footer = {"%nExample:", "  rioja bench routing --fabrics ring8,torus16 --json"})
final class RoutingBenchmark extends Benchmark {
  private static final int MOST_HOPS_PERCENT = 120;

  /** What OpenSM needs for the cut in torus64: the target of a run without the peer. */
  private static final long KNOWN_UPDN_WRITES = 6294;

  private record LoadTarget(int required, int aim) {}

  /**
   * A fabric with its targets.
   *
   * @param load null where the target is to be no worse than the peer
   * @param cpuShare of the peer's routing time, or null where there is no target
   * @param cut whether a fibre is cut as well
   */
  private record Case(
      String name,
      DualStars fabric,
      @Nullable LoadTarget load,
      @Nullable Double cpuShare,
      boolean cut) {
    Metric metric(String figure, Number value, String unit) {
      return Metric.of(name + "." + figure, value, unit);
    }
  }

  private final RoutingEngine engine = new BalancedEngine();

  @Option(
      names = "--fabrics",
      paramLabel = "NAME",
      split = ",",
      description = "Of ring8, torus16, torus64, torus200, sparse12 and dense24. Default: all.")
  private List<String> chosen = new ArrayList<>();

  private static List<Case> cases() {
    return List.of(
        new Case("ring8", DualStars.ring(8), new LoadTarget(16_300, 12_500), null, false),
        new Case("torus16", DualStars.torus(4, 2, 2), new LoadTarget(33_000, 24_000), null, false),
        new Case("torus64", DualStars.torus(4, 4, 4), new LoadTarget(185_000, 110_000), 0.5, true),
        new Case("torus200", DualStars.torus(8, 5, 5), null, 0.1, false),
        new Case("sparse12", DualStars.irregular(12, 18, 1), null, null, false),
        new Case("dense24", DualStars.irregular(24, 60, 1), null, null, false));
  }

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    List<Case> cases = cases();
    List<String> names = cases.stream().map(Case::name).toList();
    if (!names.containsAll(chosen)) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "--fabrics takes any of " + names + ", not " + chosen);
    }
    List<Metric> metrics = new ArrayList<>();
    for (Case each : cases) {
      if (chosen.isEmpty() || chosen.contains(each.name())) {
        session().note("measuring " + each.name());
        metrics.addAll(measure(each, home, peer));
      }
    }
    return metrics;
  }

  private List<Metric> measure(Case each, Path home, @Nullable OpenSm peer) throws IOException {
    String fabric = each.fabric().json();
    RegionRequest region = PlanTimer.region(fabric);
    // The one that the peer's script cuts when it is left to choose.
    Topology.Trunk fibre = region.fibres().get(region.fibres().size() / 4);
    Optional<OpenSm.Routing> theirs =
        Optional.ofNullable(peer).map(sm -> sm.startAndCut(fabric, fibre.a().toString()));
    Map<ChassisName, ChassisRoutes> plan = engine.routeRegion(region);
    List<Metric> metrics = quality(each, region, new Flows(region, plan), theirs);
    metrics.add(time(each, PlanTimer.millisToPlan(fabric, home), theirs));
    if (each.cut()) {
      Map<ChassisName, ChassisRoutes> after =
          engine.routeRegion(FibreCut.without(fibre, region, plan));
      metrics.addAll(repair(each, new FibreCut(region, fibre, plan, after), theirs));
    }
    return metrics;
  }

  private static List<Metric> quality(
      Case each, RegionRequest region, Flows flows, Optional<OpenSm.Routing> theirs) {
    Long theirLoad = theirs.map(routing -> routing.start().maxLinkLoad()).orElse(null);
    Metric load = each.metric("maxLinkLoad", flows.maxLinkLoad(), "flows").beside(theirLoad);
    double percent = 100 * flows.meanHops() / Flows.shortestHops(region);
    Metric hops = each.metric("meanHops", percent, "% of shortest");
    List<Metric> metrics = new ArrayList<>();
    if (each.load() == null) {
      metrics.add(theirLoad == null ? load : load.atMost(theirLoad.doubleValue()));
      metrics.add(hops);
    } else {
      metrics.add(load.atMost(each.load().required()));
      metrics.add(each.metric("maxLinkLoadAim", load.value(), "flows").atMost(each.load().aim()));
      metrics.add(hops.atMost(MOST_HOPS_PERCENT));
    }
    metrics.add(each.metric("unreachablePairs", flows.unreachablePairs(), "pairs").atMost(0));
    metrics.add(each.metric("channelsOnCycles", flows.channelsOnCycles(), "channels").atMost(0));
    return metrics;
  }

  private static Metric time(Case each, double millis, Optional<OpenSm.Routing> theirs) {
    Double theirMillis = theirs.map(routing -> 1000 * routing.start().routingCpuS()).orElse(null);
    Metric time = each.metric("planCpu", millis, "ms").beside(theirMillis);
    return theirMillis == null || each.cpuShare() == null
        ? time
        : time.atMost(theirMillis * each.cpuShare());
  }

  private static List<Metric> repair(Case each, FibreCut cut, Optional<OpenSm.Routing> routing) {
    Optional<OpenSm.LinkFailure> theirs = routing.map(OpenSm.Routing::linkFailure);
    Metric writes = each.metric("cutWrites", cut.writes(), "writes");
    Long theirWrites = theirs.map(OpenSm.LinkFailure::lftSets).orElse(null);
    Flows flows = cut.repaired();
    return List.of(
        writes
            .beside(theirWrites)
            .atMost(Objects.requireNonNullElse(theirWrites, KNOWN_UPDN_WRITES) - 1.0),
        each.metric("cutWritesThatErase", cut.erasures(), "writes"),
        each.metric("cutPairsChanged", cut.pairsChanged(), "pairs")
            .beside(theirs.map(OpenSm.LinkFailure::entriesChanged).orElse(null)),
        each.metric("cutBrokenFlows", cut.brokenFlows(), "flows"),
        each.metric("cutIntactFlowsMoved", cut.intactFlowsMoved(), "flows").atMost(0),
        each.metric("cutMaxLinkLoad", flows.maxLinkLoad(), "flows")
            .beside(theirs.map(OpenSm.LinkFailure::maxLinkLoad).orElse(null)),
        each.metric("cutUnreachablePairs", flows.unreachablePairs(), "pairs").atMost(0),
        each.metric("cutChannelsOnCycles", flows.channelsOnCycles(), "channels").atMost(0));
  }
}
