package rioja.quorum;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * A line of the projective plane of order q has q+1 of its q^2+q+1 points. If the points are
 * numbered along a Singer cycle, the line gives each difference exactly once.
 */
final class Singer {
  private Singer() {}

  /** There is one only if n is q^2+q+1, and q is a power of a prime. */
  static Optional<Cover> cover(int n) {
    int q = Cover.leastSize(n) - 1;
    return points(q) == n ? ofOrder(q) : Optional.empty();
  }

  static Optional<Cover> ofOrder(int q) {
    return FiniteField.of(q).map(field -> search(field, q));
  }

  static int points(int q) {
    return q * q + q + 1;
  }

  /** A good share of all cubics will do. Random's sequence is fixed, so the result is too. */
  private static Cover search(FiniteField field, int q) {
    Random random = new Random(q);
    while (true) {
      Optional<Cover> line =
          line(field, q, 1 + random.nextInt(q - 1), random.nextInt(q), random.nextInt(q));
      if (line.isPresent()) {
        return line.get();
      }
    }
  }

  /**
   * With x^3 = a + bx + cx^2, the exponents whose power of x has no square term. The cubic is no
   * use if the powers return to the first point before they have passed all.
   */
  private static Optional<Cover> line(FiniteField field, int q, int a, int b, int c) {
    List<Integer> line = new ArrayList<>();
    int constant = 1;
    int linear = 0;
    int square = 0;
    for (int exponent = 0; exponent < points(q); exponent++) {
      if (square == 0) {
        if (linear == 0 && exponent > 0) {
          return Optional.empty();
        }
        line.add(exponent);
      }
      int overflow = square;
      square = field.add(linear, field.multiply(overflow, c));
      linear = field.add(constant, field.multiply(overflow, b));
      constant = field.multiply(overflow, a);
    }
    return Optional.of(Cover.of(points(q), line));
  }
}
