package rioja.quorum;

import java.util.ArrayList;
import java.util.List;

/** A ruler that measures every length up to n/2 gives every residue, as a difference either way. */
final class Wichmann {
  private Wichmann() {}

  static Cover cover(int n) {
    List<Integer> fewest = marks(0, n / 2);
    for (int r = 1; 4 * r + 3 < fewest.size(); r++) {
      List<Integer> marks = marks(r, n / 2);
      fewest = marks.size() < fewest.size() ? marks : fewest;
    }
    return Cover.of(n, fewest);
  }

  /** The ruler of order r, with as many of its widest gaps as the length needs. */
  private static List<Integer> marks(int r, int length) {
    int widest = 4 * r + 3;
    int withoutWidest = 4 * r * (r + 2) + 3;
    List<Integer> marks = new ArrayList<>(List.of(0));
    extend(marks, 1, r);
    extend(marks, r + 1, 1);
    extend(marks, 2 * r + 1, r);
    extend(marks, widest, (length - withoutWidest + widest - 1) / widest);
    extend(marks, 2 * r + 2, r + 1);
    extend(marks, 1, r);
    return marks;
  }

  private static void extend(List<Integer> marks, int gap, int times) {
    for (int i = 0; i < times; i++) {
      marks.add(marks.get(marks.size() - 1) + gap);
    }
  }
}
