package rioja.bench;

import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * What {@link MutexProcess} is asked to measure.
 *
 * @param entries counted for each provider at each interval
 * @param sprintMillis the length of each round with empty sections
 */
record MutexTrial(
    URI etcd, List<Integer> intervalsMillis, int entries, long sprintMillis, long seed) {
  static final List<String> PROVIDERS = List.of("token", "quorum", "etcd");

  /** One provider at one interval. */
  record Point(
      String provider,
      int intervalMillis,
      double messagesPerEntry,
      double meanMillis,
      double deviationMillis) {}

  /**
   * What was measured.
   *
   * @param rates each provider's hand-overs a second, with empty sections
   * @param etcdLockRate the same for etcd's Lock API
   * @param violations see {@link Referee#violations}
   * @param epochChanges those that nobody asked for, each of which disturbs a figure
   */
  record Outcome(
      List<Point> points,
      Map<String, Double> rates,
      double etcdLockRate,
      long violations,
      long epochChanges) {}
}
