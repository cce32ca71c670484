package rioja.quorum;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Four copies of a Singer set modulo m, laid at 0, m, 4m and 6m, measure every length to a little
 * beyond 6m. That is nearly a base for n near 12m, and a few more members complete it.
 */
final class SingerProduct {
  private static final List<Integer> PERFECT_RULER = List.of(0, 1, 4, 6);

  /** How far the order may be from the ideal. Further off, the result is never the smallest. */
  private static final int ORDERS_AROUND = 3;

  private SingerProduct() {}

  static Optional<Cover> cover(int n) {
    int ideal = (int) Math.sqrt(n / 12.0);
    return IntStream.rangeClosed(ideal - ORDERS_AROUND, ideal + ORDERS_AROUND)
        .mapToObj(Singer::ofOrder)
        .flatMap(Optional::stream)
        .map(singer -> completed(n, copies(n, singer)))
        .min(Comparator.comparingInt(Cover::size));
  }

  private static Differences copies(int n, Cover singer) {
    Differences base = new Differences(n);
    for (int mark : compact(singer)) {
      for (int copy : PERFECT_RULER) {
        int residue = (mark + copy * singer.n()) % n;
        if (!base.has(residue)) {
          base.add(residue);
        }
      }
    }
    return base;
  }

  /** Rotated so that the widest gap comes last, which lets the copies measure furthest. */
  private static List<Integer> compact(Cover singer) {
    List<Integer> marks = singer.base();
    int m = singer.n();
    int afterGap =
        IntStream.range(0, marks.size())
            .boxed()
            .max(
                Comparator.comparingInt(
                    i ->
                        Math.floorMod(
                            marks.get(i) - marks.get(Math.floorMod(i - 1, marks.size())), m)))
            .map(marks::get)
            .orElseThrow();
    return marks.stream().map(mark -> Math.floorMod(mark - afterGap, m)).toList();
  }

  private static Cover completed(int n, Differences base) {
    while (!base.complete()) {
      base.add(mostUseful(n, base));
    }
    return Cover.of(n, base.members());
  }

  /** The residue that lies at a missing difference from the most members. */
  private static int mostUseful(int n, Differences base) {
    int[] gains = new int[n];
    List<Integer> members = base.members();
    int best = 0;
    for (int difference = 1; difference < n; difference++) {
      if (!base.gives(difference)) {
        for (int member : members) {
          int residue = (member + difference) % n;
          best = ++gains[residue] > gains[best] ? residue : best;
        }
      }
    }
    return best;
  }
}
