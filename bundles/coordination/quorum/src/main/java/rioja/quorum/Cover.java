package rioja.quorum;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/**
 * A base whose differences give every residue modulo {@code n}. So any two of its rotations meet,
 * and each can be a member's quorum. No other base can be constructed.
 */
public record Cover(int n, List<Integer> base) {
  /** Verifies the base. */
  public Cover {
    base = List.copyOf(base);
    BitSet covered = new BitSet(n);
    for (int a : base) {
      for (int b : base) {
        covered.set(Math.floorMod(a - b, n));
      }
    }
    if (covered.cardinality() != n) {
      throw new IllegalArgumentException(
          "%s lacks the difference %d modulo %d".formatted(base, covered.nextClearBit(0), n));
    }
  }

  /** Reduces the marks modulo {@code n}, and rotates them so that the lowest is 0. */
  static Cover of(int n, Collection<Integer> marks) {
    List<Integer> residues = marks.stream().map(mark -> mark % n).distinct().sorted().toList();
    return new Cover(n, residues.stream().map(residue -> residue - residues.get(0)).toList());
  }

  /** No base is smaller, since k members have only k(k-1) differences besides 0. */
  static int leastSize(int n) {
    int size = 1;
    while (size * (size - 1) + 1 < n) {
      size++;
    }
    return size;
  }

  public int size() {
    return base.size();
  }
}
