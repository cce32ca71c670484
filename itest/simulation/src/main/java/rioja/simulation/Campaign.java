package rioja.simulation;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The outcome of many seeds.
 *
 * @param faults how many were inflicted in all
 */
public record Campaign(long seeds, long faults, List<Failure> violations) {
  /** A seed that broke a guarantee. */
  public record Failure(long seed, String cause) {}

  /** Runs {@code count} seeds from {@code first} on, on all cores. */
  public static Campaign run(long first, long count, Bug bug) {
    return run(first, count, seed -> new Simulation(seed, bug::plant));
  }

  /** The same for any kind of run. */
  public static Campaign run(long first, long count, LongFunction<Run> runs) {
    return LongStream.range(first, first + count)
        .parallel()
        .mapToObj(seed -> of(seed, runs.apply(seed)))
        .reduce(new Campaign(0, 0, List.of()), Campaign::plus);
  }

  static Campaign of(long seed, Run simulation) {
    List<Failure> failure =
        simulation.run().map(cause -> new Failure(seed, cause)).stream().toList();
    return new Campaign(1, simulation.faults(), failure);
  }

  private Campaign plus(Campaign other) {
    return new Campaign(
        seeds + other.seeds,
        faults + other.faults,
        Stream.concat(violations.stream(), other.violations.stream()).toList());
  }
}
