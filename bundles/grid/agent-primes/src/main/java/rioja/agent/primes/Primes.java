package rioja.agent.primes;

import java.util.List;
import java.util.Optional;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Worker;
import rioja.grid.agent.Workload;

/** {@code primes --from A --to B [--list]}. Both ends count, and each number is a unit. */
public final class Primes implements Agent {
  /** A part needs 8 bytes for each prime up to its square root: about 5 MiB here. */
  private static final long HIGHEST = 100_000_000_000_000L;

  /** Fewer numbers are sieved sooner than a part is handed over. */
  private static final long GRAIN = 20_000_000;

  /** Room for the result's keys and its count. */
  private static final int FRAME_BYTES = 64;

  @Override
  public Workload split(Arguments arguments) {
    arguments.allowOnly("from", "to", "list");
    long from = arguments.number("from");
    long to = arguments.number("to");
    if (from > to) {
      throw new IllegalArgumentException(
          "the range is reversed: --from %d is greater than --to %d".formatted(from, to));
    }
    if (from < 0 || to > HIGHEST) {
      throw new IllegalArgumentException("the range must lie between 0 and 1e14");
    }
    if (arguments.flag("list") && mostListBytes(from, to) > Checkpoint.MOST_BYTES) {
      throw new IllegalArgumentException(
          "the list could pass a result's limit of %d MiB; narrow the range, or leave out --list"
              .formatted(Checkpoint.MOST_BYTES >> 20));
    }
    return new Workload(from, to + 1, GRAIN);
  }

  @Override
  public Worker start(Arguments arguments, Host host, Optional<Checkpoint> resumed) {
    Findings findings = new Findings();
    resumed.ifPresent(findings::add);
    return new PrimesWorker(arguments.number("to"), arguments.flag("list"), findings);
  }

  @Override
  public String merge(Arguments arguments, List<Checkpoint> parts) {
    Findings all = new Findings();
    parts.forEach(all::add);
    return all.json(arguments.flag("list"));
  }

  /**
   * By two proven bounds: there are fewer than 1.26 x / ln x primes up to x, and at most 2 y / ln y
   * among any y consecutive numbers.
   */
  private static double mostListBytes(long from, long to) {
    double highest = Math.max(2.0, (double) to);
    double length = Math.max(2.0, to - from + 1.0);
    double primes = Math.min(1.26 * highest / Math.log(highest), 2 * length / Math.log(length));
    return FRAME_BYTES + primes * (Long.toString(to).length() + ",".length());
  }
}
