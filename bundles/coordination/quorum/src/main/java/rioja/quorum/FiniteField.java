package rioja.quorum;

import java.util.Optional;
import java.util.stream.IntStream;

/** The field of p^k elements, each a polynomial modulo p whose coefficients are its digits. */
final class FiniteField {
  private final int prime;
  private final int order;
  private final int[] powers;
  private final int[] logarithms;

  private FiniteField(int prime, int order) {
    this.prime = prime;
    this.order = order;
    powers = new int[order - 1];
    logarithms = new int[order];
    int reduction = 1;
    while (!tabulate(reduction)) {
      reduction++;
    }
  }

  /** There is one only if the order is a power of a prime. */
  static Optional<FiniteField> of(int order) {
    int[] primes =
        IntStream.rangeClosed(2, order)
            .filter(p -> order % p == 0 && IntStream.range(2, p).noneMatch(d -> p % d == 0))
            .toArray();
    return primes.length == 1 ? Optional.of(new FiniteField(primes[0], order)) : Optional.empty();
  }

  int add(int a, int b) {
    int sum = 0;
    for (int place = 1; place < order; place *= prime) {
      sum += (a / place + b / place) % prime * place;
    }
    return sum;
  }

  int multiply(int a, int b) {
    return a == 0 || b == 0 ? 0 : powers[(logarithms[a] + logarithms[b]) % (order - 1)];
  }

  /** Takes x^k to equal the reduction, and says whether the powers of x are then all but 0. */
  private boolean tabulate(int reduction) {
    int element = 1;
    for (int exponent = 0; exponent < order - 1; exponent++) {
      if (exponent > 0 && element == 1) {
        return false;
      }
      powers[exponent] = element;
      logarithms[element] = exponent;
      int overflow = element * prime / order;
      element = element * prime % order;
      for (int i = 0; i < overflow; i++) {
        element = add(element, reduction);
      }
    }
    return element == 1;
  }
}
