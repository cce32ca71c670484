package rioja.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.launcher.api.Pulse;

class WatchdogTest {
  private final List<Pulse> pulses = new ArrayList<>();
  private final List<String> sent = new ArrayList<>();
  private final Watchdog watchdog = new Watchdog(() -> pulses, Duration.ofSeconds(60), sent::add);

  @Test
  void itIsFedOnlyWhileEveryLoopTurns() {
    pulses.add(() -> Duration.ofSeconds(2));
    watchdog.feedIfWell();
    assertThat(sent).containsExactly("WATCHDOG=1");

    pulses.add(() -> Duration.ofSeconds(11));
    watchdog.feedIfWell();
    assertThat(sent).hasSize(1);

    pulses.remove(1);
    watchdog.feedIfWell();
    assertThat(sent).hasSize(2);
  }

  @Test
  void aLoopThatRestsIsNotLateButOneThatNeverComesBackIs() {
    Pulse.Promise promise = new Pulse.Promise();
    promise.nextWithin(3_600_000);
    assertThat(promise.overdue()).isZero();

    promise.nextWithin(0);
    await().until(() -> !promise.overdue().isZero());
  }
}
