package rioja.quorum;

import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The three searches that the paper compares. Each member that is added is one attempt. */
final class Backtracking {
  private final int n;
  private final Algorithm algorithm;
  private final long mostAttempts;
  private final Differences base;
  private long attempts;

  Backtracking(int n, Algorithm algorithm, long mostAttempts) {
    this.n = n;
    this.algorithm = algorithm;
    this.mostAttempts = mostAttempts;
    base = new Differences(n);
  }

  Quorums.Found run() {
    base.add(0);
    for (int power = 2; algorithm != Algorithm.EXHAUSTIVE && power <= n / 2; power *= 2) {
      base.add(power - 1);
    }
    int size = Cover.leastSize(n);
    while (!completeWithin(size)) {
      size++;
    }
    return new Quorums.Found(Cover.of(n, base.members()), attempts);
  }

  private boolean completeWithin(int size) {
    if (base.complete() || base.size() >= size) {
      return base.complete();
    }
    int first = algorithm == Algorithm.EXHAUSTIVE ? base.latest() + 1 : 1;
    for (int residue = first; residue < n; residue++) {
      if (algorithm == Algorithm.PAPER ? base.gives(residue) : base.has(residue)) {
        continue;
      }
      attempt(residue);
      if (completeWithin(size)) {
        return true;
      }
      base.removeLatest();
    }
    return false;
  }

  private void attempt(int residue) {
    if (attempts++ == mostAttempts) {
      throw new RefusedException(
          Reason.CONFLICT,
          "%s found no base for %d members within the limit of %d attempts; raise it, or use best"
              .formatted(algorithm, n, mostAttempts));
    }
    base.add(residue);
  }
}
