package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cluster.network.NetworkState.Tier;
import rioja.fabric.network.NetworkSpec;
import rioja.http.documents.Problem;
import rioja.lab.Lab;

@Command(
    name = "networks",
    description = {
      "Logical networks: the speed of creation in each tier, among few and among many, and the",
      "share of a random demand that torus16 accepts, beside shortest-path first-fit."
    },
    footer = {"%nExample:", "  rioja bench networks --only acceptance --seeds 6,7"})
final class NetworksBenchmark extends Benchmark {
  private static final int GROWTH = 10;
  private static final int MOST_SLOWDOWN = 2;
  private static final int MOST_EXISTING = 300;
  private static final int MOST_CREATIONS = 1000;

  /** The tiers of every ten networks that stand while others are timed. */
  private static final List<Tier> MIX =
      Stream.of(
              Collections.nCopies(5, Tier.CHASSIS),
              Collections.nCopies(4, Tier.REGION),
              List.of(Tier.FEDERATION))
          .flatMap(List::stream)
          .toList();

  private enum Half {
    SPEED,
    ACCEPTANCE
  }

  @Option(names = "--only", paramLabel = "PART", description = "speed or acceptance.")
  private @Nullable Half only;

  @Option(
      names = "--existing",
      paramLabel = "N",
      description = "Create beside N networks, and beside ten times as many. Default: 100.")
  private int existing = 100;

  @Option(
      names = "--creations",
      paramLabel = "N",
      description = "The creations behind each figure of speed. Default: 60.")
  private int creations = 60;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      split = ",",
      defaultValue = "1,2,3,4,5",
      description = "Of the demands on torus16. Default: 1,2,3,4,5.")
  private List<Long> seeds = new ArrayList<>();

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    requireWithin("--existing", existing, MOST_EXISTING);
    requireWithin("--creations", creations, MOST_CREATIONS);
    if (seeds.isEmpty()) {
      throw Problem.Kind.BAD_INPUT.because("--seeds needs at least one number");
    }
    List<Metric> metrics = new ArrayList<>();
    if (only != Half.ACCEPTANCE) {
      try (Lab lab = Lab.up(home, Tenancy.plan())) {
        metrics.addAll(speed(new Tenancy(lab)));
        metrics.add(Metric.of("unsafeStates", lab.stats().unsafeStates(), "writes").atMost(0));
      }
    }
    if (only != Half.SPEED) {
      session().note("Routing torus16, and offering it the demands.");
      metrics.addAll(new Acceptance(seeds).measure());
    }
    return metrics;
  }

  /** The many come first, so that whatever the boards still gain by warming up favours the few. */
  private List<Metric> speed(Tenancy tenancy) {
    session().note("Creating " + GROWTH * existing + " networks.");
    List<NetworkSpec> standing =
        IntStream.range(0, GROWTH * existing)
            .mapToObj(i -> tenancy.draw(MIX.get(i % MIX.size())))
            .toList();
    tenancy.createAll(standing);
    List<Metric> metrics = new ArrayList<>();
    metrics.add(Metric.of("many", tenancy.settle(), "networks"));
    Map<Tier, Samples> amongMany = latencies(tenancy);
    session().note("Deleting all but " + existing + ".");
    tenancy.deleteAll(standing.subList(existing, standing.size()));
    metrics.add(Metric.of("few", tenancy.settle(), "networks"));
    latencies(tenancy)
        .forEach(
            (tier, amongFew) ->
                figures(rate(tenancy, tier), amongFew, Objects.requireNonNull(amongMany.get(tier)))
                    .forEach(
                        each -> metrics.add(each.within(tier.name().toLowerCase(Locale.ROOT)))));
    return metrics;
  }

  /** The tiers take turns, so that a busy moment of the machine falls on all alike. */
  private Map<Tier, Samples> latencies(Tenancy tenancy) {
    Map<Tier, List<Double>> millis = new EnumMap<>(Tier.class);
    for (int i = 0; i < creations; i++) {
      for (Tier tier : Tier.values()) {
        millis.computeIfAbsent(tier, any -> new ArrayList<>()).add(tenancy.millisToCreate(tier));
      }
    }
    Map<Tier, Samples> samples = new EnumMap<>(Tier.class);
    millis.forEach((tier, all) -> samples.put(tier, new Samples(all)));
    return samples;
  }

  private double rate(Tenancy tenancy, Tier tier) {
    List<NetworkSpec> batch = Stream.generate(() -> tenancy.draw(tier)).limit(creations).toList();
    double perSecond = tenancy.createAll(batch);
    tenancy.deleteAll(batch);
    return perSecond;
  }

  private static List<Metric> figures(double perSecond, Samples amongFew, Samples amongMany) {
    return List.of(
        Metric.of("creations", perSecond, "per second"),
        Metric.of("latencyMedian", amongFew.median(), "ms"),
        Metric.of("latencyMost", amongFew.max(), "ms"),
        Metric.of("latencyMedianAmongMany", amongMany.median(), "ms"),
        Metric.fine("slowdown", amongMany.median() / amongFew.median(), "times")
            .atMost(MOST_SLOWDOWN));
  }

  private static void requireWithin(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw Problem.Kind.BAD_INPUT.because(
          "%s must be from 1 to %d, not %d".formatted(option, most, value));
    }
  }
}
