package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import rioja.bench.PrimeRange.Count;
import rioja.platform.BoardName;

/**
 * How much sooner several workers count a range than one.
 *
 * @param length the least time that the range takes one
 */
record SpeedUps(Path home, Duration length) {
  private static final double LEAST_ON_TWO = 1.8;
  private static final double LEAST_ON_SIX = 5.4;
  private static final double MOST_PERCENT_OVER_IDEAL = 15;
  private static final double MOST_TIMES_PRIMESIEVE = 4;

  /** Rate-limited workers add up to less than a core, so that they do not compete for one. */
  private static final List<Integer> EQUAL_PERCENTS = Collections.nCopies(6, 15);

  private static final List<Integer> UNEQUAL_PERCENTS = List.of(10, 20, 40);
  private static final String LIMITED = ", rate-limited";

  List<Metric> onRealCores(Optional<Primesieve> primesieve) throws IOException {
    try (GridLab lab = GridLab.up(home, List.of(100, 100))) {
      Count one = lab.countAloneFor(length);
      Count two = lab.count(one.range(), 2);
      List<Metric> metrics = new ArrayList<>();
      metrics.add(Metric.of("range", one.range().numbers() / 1e9, "billion numbers"));
      metrics.add(Metric.of("1.time", one.seconds(), "s"));
      metrics.add(Metric.of("2.time", two.seconds(), "s"));
      metrics.add(speedUp(one, two, "times").atLeast(LEAST_ON_TWO));
      metrics.add(wrongCounts(one, List.of(two)));
      if (primesieve.isPresent()) {
        Primesieve peer = primesieve.get();
        long numbers = one.range().numbers() / 4;
        metrics.addAll(beside(peer, lab.count(new PrimeRange(1, numbers), 1), "from1"));
        metrics.addAll(beside(peer, one, "from1e12"));
        PrimeRange high = new PrimeRange(10 * PrimeRange.TRILLION, numbers);
        metrics.addAll(beside(peer, lab.count(high, 1), "from1e13"));
      }
      return metrics;
    }
  }

  /** The paper's table gives the share of a job that is done at one moment. */
  List<Metric> onLimitedWorkers() {
    try (GridLab lab = GridLab.up(home, EQUAL_PERCENTS)) {
      Count one = lab.countAloneFor(length);
      List<Count> runs = new ArrayList<>(List.of(one));
      while (runs.size() < EQUAL_PERCENTS.size()) {
        runs.add(lab.count(one.range(), runs.size() + 1));
      }
      double soonest = runs.stream().mapToDouble(Count::seconds).min().orElseThrow();
      List<Metric> metrics = new ArrayList<>();
      for (int nodes = 1; nodes <= runs.size(); nodes++) {
        Count run = runs.get(nodes - 1);
        Metric speedUp = speedUp(one, run, "times" + LIMITED);
        String row = Integer.toString(nodes);
        metrics.add(Metric.of("time", run.seconds(), "s" + LIMITED).within(row));
        metrics.add(Metric.of("done", 100 * soonest / run.seconds(), "%" + LIMITED).within(row));
        metrics.add((nodes == runs.size() ? speedUp.atLeast(LEAST_ON_SIX) : speedUp).within(row));
      }
      metrics.add(wrongCounts(one, runs));
      return metrics;
    }
  }

  /** The ideal follows from the time that the fastest worker takes alone. */
  List<Metric> onUnequalWorkers() {
    try (GridLab lab = GridLab.up(home, UNEQUAL_PERCENTS)) {
      List<BoardName> slower = List.of(new BoardName("w0"), new BoardName("w1"));
      slower.forEach(lab.grid()::drain);
      Count fastest = lab.countAloneFor(length);
      slower.forEach(lab.grid()::resume);
      Count all = lab.count(fastest.range(), UNEQUAL_PERCENTS.size());
      int total = UNEQUAL_PERCENTS.stream().mapToInt(each -> each).sum();
      double ideal = fastest.seconds() * Collections.max(UNEQUAL_PERCENTS) / total;
      return List.of(
          Metric.of("ideal", ideal, "s" + LIMITED),
          Metric.of("time", all.seconds(), "s" + LIMITED),
          Metric.of("overIdeal", 100 * (all.seconds() / ideal - 1), "%" + LIMITED)
              .atMost(MOST_PERCENT_OVER_IDEAL),
          wrongCounts(fastest, List.of(all)));
    }
  }

  private static List<Metric> beside(Primesieve peer, Count ours, String name) throws IOException {
    Count theirs = peer.count(ours.range());
    return List.of(
        Metric.of("time", ours.seconds(), "s").beside(theirs.seconds()).within(name),
        Metric.fine("slowdown", ours.seconds() / theirs.seconds(), "times primesieve")
            .atMost(MOST_TIMES_PRIMESIEVE)
            .within(name),
        wrongCounts(theirs, List.of(ours)).within(name));
  }

  private static Metric speedUp(Count one, Count several, String unit) {
    return Metric.fine("speedUp", one.seconds() / several.seconds(), unit);
  }

  private static Metric wrongCounts(Count reference, List<Count> runs) {
    long wrong = runs.stream().filter(run -> run.primes() != reference.primes()).count();
    return Metric.of("wrongCounts", wrong, "jobs").atMost(0);
  }
}
