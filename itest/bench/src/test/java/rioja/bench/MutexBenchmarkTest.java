package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the mutex benchmark counts, and how it judges. */
class MutexBenchmarkTest {
  private final Referee referee = new Referee();

  @Test
  void aHolderThatEntersAgainHandsNothingOver() {
    long fence = 0;
    for (int holder : List.of(0, 0, 1, 1, 1, 0)) {
      referee.entered(holder, ++fence);
      referee.leaving();
    }

    assertThat(referee.handOvers()).isEqualTo(2);
    assertThat(referee.violations()).isZero();
  }

  @Test
  void twoHoldersAtOnceAreAViolation() {
    referee.entered(0, 1);
    referee.entered(1, 2);

    assertThat(referee.violations()).isOne();
  }

  @Test
  void aFencingNumberThatDoesNotGrowIsAViolation() {
    referee.entered(0, 7);
    referee.leaving();
    referee.entered(1, 7);

    assertThat(referee.violations()).isOne();
  }

  @Test
  void aTargetIsMetAtItsLimitAndMissedJustPastIt() {
    assertThat(missed(2.2, 3000, 0)).isEmpty();
    assertThat(missed(2.21, 2990, 1))
        .containsExactly("token.10ms.messages", "token.handOverTime", "exclusionViolations");
  }

  private static List<String> missed(double messages, double tokenRate, long violations) {
    List<MutexTrial.Point> points =
        List.of(
            new MutexTrial.Point("token", 10, messages, 270, 6),
            new MutexTrial.Point("token", 1000, 5.6, 11, 12),
            new MutexTrial.Point("quorum", 10, 12, 277, 6));
    Map<String, Double> rates = Map.of("token", tokenRate, "quorum", 1.0, "etcd", 1.0);
    return MutexBenchmark.metrics(new MutexTrial.Outcome(points, rates, 1000, violations, 0))
        .stream()
        .filter(metric -> Boolean.FALSE.equals(metric.met()))
        .map(Metric::name)
        .toList();
  }
}
