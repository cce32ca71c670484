package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class HealthTest {
  private final Services services = new Services();
  private final Health health = new Health(services);

  @Test
  void oneLoopThatStopsTurningEndsLivenessAndReadiness() {
    services.pulses = List.of(() -> Duration.ZERO, () -> Health.MOST_OVERDUE);
    assertThat(health.stuck()).isEmpty();

    services.pulses = List.of(() -> Duration.ZERO, () -> Health.MOST_OVERDUE.plusMillis(1));
    assertThat(health.stuck()).isPresent().isEqualTo(health.unready());
  }

  @Test
  void aBoardWhoseBundlesAreAwayLivesButIsNotReady() {
    assertThat(health.stuck()).isEmpty();
    assertThat(health.unready()).isPresent();
  }
}
