package rioja.agent.primes;

import org.jspecify.annotations.Nullable;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;

/** Takes one segment a step. A checkpoint holds nothing of the sieve, which can begin anywhere. */
final class PrimesWorker implements Worker {
  private final long highest;
  private final boolean listing;
  private final Findings findings;
  private @Nullable Sieve sieve;

  PrimesWorker(long highest, boolean listing, Findings findings) {
    this.highest = highest;
    this.listing = listing;
    this.findings = findings;
  }

  @Override
  public Step advance(long position, long end) {
    if (sieve == null) {
      sieve = new Sieve(position, highest);
    }
    Segment segment = sieve.segmentAt(position);
    long reached = Math.min(end, segment.end());
    findings.count(segment.count(position, reached));
    if (listing) {
      segment.primes(position, reached).forEach(findings::list);
    }
    return new Step.Reached(reached);
  }

  @Override
  public Checkpoint checkpoint() {
    return findings.checkpoint();
  }
}
