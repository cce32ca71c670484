package rioja.quorum;

import java.util.Arrays;
import java.util.List;

/** A base under construction, which knows the residues that its differences give. */
final class Differences {
  private final int n;
  private final int[] members;
  private final boolean[] isMember;
  private final int[] pairsAt;
  private int size;
  private int missing;

  Differences(int n) {
    this.n = n;
    members = new int[n];
    isMember = new boolean[n];
    // A difference and its negative come together, so only the distance round the ring counts.
    pairsAt = new int[n / 2 + 1];
    missing = n / 2;
  }

  int size() {
    return size;
  }

  boolean complete() {
    return missing == 0;
  }

  boolean has(int residue) {
    return isMember[residue];
  }

  boolean gives(int difference) {
    return difference == 0 || pairsAt[distance(difference, 0)] > 0;
  }

  int latest() {
    return members[size - 1];
  }

  List<Integer> members() {
    return Arrays.stream(members, 0, size).boxed().toList();
  }

  void add(int residue) {
    for (int i = 0; i < size; i++) {
      if (pairsAt[distance(residue, members[i])]++ == 0) {
        missing--;
      }
    }
    members[size++] = residue;
    isMember[residue] = true;
  }

  void removeLatest() {
    int residue = members[--size];
    isMember[residue] = false;
    for (int i = 0; i < size; i++) {
      if (--pairsAt[distance(residue, members[i])] == 0) {
        missing++;
      }
    }
  }

  private int distance(int a, int b) {
    int apart = Math.abs(a - b);
    return Math.min(apart, n - apart);
  }
}
