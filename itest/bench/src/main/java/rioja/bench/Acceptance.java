package rioja.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.plan.Atlas;

/** Offers the same demands to Rioja's planner and to its peers, each on an empty torus16. */
final class Acceptance {
  private static final DualStars TORUS16 = DualStars.torus(4, 2, 2);

  /** What one contender made of some demands. Volumes are in bits a second. */
  private record Score(int accepted, int asked, long volume, long askedVolume, int faults) {
    Score plus(Score other) {
      return new Score(
          accepted + other.accepted,
          asked + other.asked,
          volume + other.volume,
          askedVolume + other.askedVolume,
          faults + other.faults);
    }

    double percent() {
      return 100.0 * accepted / asked;
    }

    double percentOfVolume() {
      return 100.0 * volume / askedVolume;
    }
  }

  private final RoutedRegion region;
  private final List<Long> seeds;

  Acceptance(List<Long> seeds) throws IOException {
    this.seeds = seeds;
    region = new RoutedRegion(TORUS16);
  }

  List<Metric> measure() {
    List<Score> ours = scores(PlannerAdmission::new);
    List<Score> theirs = scores(atlas -> new FirstFit(atlas, false));
    List<Score> detouring = scores(atlas -> new FirstFit(atlas, true));
    List<Metric> metrics = new ArrayList<>();
    for (int i = 0; i < seeds.size(); i++) {
      metrics.add(accepted(ours.get(i), theirs.get(i)).within("seed" + seeds.get(i)));
    }
    Score rioja = total(ours);
    Score peer = total(theirs);
    Score bolder = total(detouring);
    int refusedByPeer = peer.asked() - peer.accepted();
    metrics.add(accepted(rioja, peer));
    metrics.add(volume(rioja, peer));
    metrics.add(
        Metric.of("refused", rioja.asked() - rioja.accepted(), "networks")
            .beside(refusedByPeer)
            .atMost(refusedByPeer - 1.0));
    metrics.add(accepted(rioja, bolder).within("detours"));
    metrics.add(volume(rioja, bolder).within("detours"));
    metrics.add(Metric.of("faults", rioja.plus(peer).plus(bolder).faults(), "faults").atMost(0));
    return metrics.stream().map(metric -> metric.within("torus16")).toList();
  }

  private List<Score> scores(Function<Atlas, Admission> contender) {
    return seeds.stream().map(seed -> score(contender.apply(region.atlas()), seed)).toList();
  }

  private Score score(Admission admission, long seed) {
    List<NetworkSpec> demand = Demand.of(TORUS16.chassis(), seed);
    List<NetworkSpec> accepted = new ArrayList<>();
    for (NetworkSpec request : demand) {
      if (admission.admit(request)) {
        accepted.add(request);
      }
    }
    return new Score(
        accepted.size(),
        demand.size(),
        Demand.volume(accepted),
        Demand.volume(demand),
        region.faults(accepted, admission.entries()).size());
  }

  private static Score total(List<Score> scores) {
    return scores.stream().reduce(Score::plus).orElseThrow();
  }

  private static Metric accepted(Score rioja, Score peer) {
    return Metric.of("accepted", rioja.percent(), "% of networks").beside(peer.percent());
  }

  private static Metric volume(Score rioja, Score peer) {
    return Metric.of("acceptedVolume", rioja.percentOfVolume(), "% of bandwidth")
        .beside(peer.percentOfVolume());
  }
}
