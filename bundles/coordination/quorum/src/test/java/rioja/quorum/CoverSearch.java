package rioja.quorum;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Branch and bound for a base of one size, which is how the stored table is made.
 *
 * <p>A candidate's gain is the number of missing distances that it has to the members so far. Gains
 * only shrink as members join. So a branch is dead once its best gains, and one distance for each
 * pair of members still to come, fall short of what is missing.
 */
final class CoverSearch {
  /** The distances round the ring, 1 to n/2, must fit the bits of a long. */
  static final int MOST_MEMBERS = 2 * Long.SIZE + 1;

  /** The residues that may still join, each with the set of its distances to the base. */
  private static final class Candidates {
    final int[] residues = new int[MOST_MEMBERS];
    final long[] distances = new long[MOST_MEMBERS];
    int count;
  }

  private final int n;
  private final int[] base;
  private final long[] distanceBits;
  private final Candidates[] rankedAtDepth;
  private final Candidates unranked = new Candidates();
  private final int[] countByGain;
  private long branchesLeft;

  private CoverSearch(int n, int size, long mostBranches) {
    this.n = n;
    base = new int[size];
    countByGain = new int[size + 1];
    branchesLeft = mostBranches;
    rankedAtDepth = new Candidates[size];
    Arrays.setAll(rankedAtDepth, depth -> new Candidates());
    distanceBits = new long[2 * n];
    Arrays.setAll(distanceBits, i -> i % n == 0 ? 0 : 1L << (Math.min(i % n, n - i % n) - 1));
  }

  /** A base of at most {@code size} members, unless there is none or the branches run out. */
  static Optional<List<Integer>> find(int n, int size, long mostBranches) {
    CoverSearch search = new CoverSearch(n, size, mostBranches);
    return search.run()
        ? Optional.of(Arrays.stream(search.base).distinct().sorted().boxed().toList())
        : Optional.empty();
  }

  private boolean run() {
    Candidates all = new Candidates();
    for (int residue = 1; residue < n; residue++) {
      all.residues[all.count] = residue;
      all.distances[all.count++] = distanceBits[residue];
    }
    // Two members are neighbours in every base, and a shift makes them 0 and 1.
    return n == 1 || (base.length > 1 && join(1, all, 0, -1L >>> (Long.SIZE - n / 2)));
  }

  /** Adds the chosen candidate, and completes the base from those that rank below it. */
  private boolean join(int depth, Candidates from, int chosen, long missingBefore) {
    int member = from.residues[chosen];
    base[depth] = member;
    long missing = missingBefore & ~from.distances[chosen];
    int vacancies = base.length - depth - 1;
    if (missing == 0 || vacancies == 0) {
      Arrays.fill(base, depth + 1, base.length, 0);
      return missing == 0;
    }
    branchesLeft--;
    measure(from, chosen, missing);
    int needed = Long.bitCount(missing) - vacancies * (vacancies - 1) / 2;
    if (sumOfBestGains(vacancies) < needed) {
      return false;
    }
    Candidates ranked = rankedAtDepth[depth];
    rank(ranked, needed - sumOfBestGains(vacancies - 1));
    for (int next = 0; branchesLeft > 0 && canGain(ranked, next, vacancies, needed); next++) {
      if (join(depth + 1, ranked, next, missing)) {
        return true;
      }
    }
    return false;
  }

  private void measure(Candidates from, int chosen, long missing) {
    int offset = n - from.residues[chosen];
    int count = 0;
    Arrays.fill(countByGain, 0);
    for (int i = chosen + 1; i < from.count; i++) {
      int residue = from.residues[i];
      long distances = (from.distances[i] | distanceBits[residue + offset]) & missing;
      unranked.residues[count] = residue;
      unranked.distances[count++] = distances;
      countByGain[Long.bitCount(distances)]++;
    }
    unranked.count = count;
  }

  private int sumOfBestGains(int howMany) {
    int sum = 0;
    int left = howMany;
    for (int gain = countByGain.length - 1; gain > 0 && left > 0; gain--) {
      int taken = Math.min(left, countByGain[gain]);
      sum += taken * gain;
      left -= taken;
    }
    return sum;
  }

  /** A counting sort, best first, without those too weak even beside the very best. */
  private void rank(Candidates ranked, int leastGain) {
    int[] nextPlace = new int[countByGain.length];
    ranked.count = 0;
    for (int gain = countByGain.length - 1; gain >= Math.max(leastGain, 0); gain--) {
      nextPlace[gain] = ranked.count;
      ranked.count += countByGain[gain];
    }
    for (int i = 0; i < unranked.count; i++) {
      int gain = Long.bitCount(unranked.distances[i]);
      if (gain >= leastGain) {
        int place = nextPlace[gain]++;
        ranked.residues[place] = unranked.residues[i];
        ranked.distances[place] = unranked.distances[i];
      }
    }
  }

  private static boolean canGain(Candidates ranked, int first, int vacancies, int needed) {
    if (first + vacancies > ranked.count) {
      return false;
    }
    int sum = 0;
    for (int i = first; i < first + vacancies; i++) {
      sum += Long.bitCount(ranked.distances[i]);
    }
    return sum >= needed;
  }
}
