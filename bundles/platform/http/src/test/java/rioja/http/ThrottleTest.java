package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

class ThrottleTest {
  private long nanos = Long.MAX_VALUE - 1;
  private final Throttle throttle = new Throttle(() -> nanos);

  @Test
  void aBurstIsTakenAndThenTheSteadyRate() {
    assertThat(admitted("wild")).isEqualTo(Limits.REQUESTS_AT_ONCE);
    assertThat(admitted("calm")).isEqualTo(Limits.REQUESTS_AT_ONCE);

    nanos += Duration.ofSeconds(1).toNanos();
    assertThat(admitted("wild")).isEqualTo(Limits.REQUESTS_A_SECOND);

    nanos += Duration.ofHours(1).toNanos();
    assertThat(admitted("wild")).isEqualTo(Limits.REQUESTS_AT_ONCE);
  }

  private int admitted(String token) {
    int admitted = 0;
    for (int n = 0; n < 2 * Limits.REQUESTS_AT_ONCE; n++) {
      try {
        throttle.admit("token", token);
        admitted++;
      } catch (ProblemException e) {
        assertThat(e.problem().kind()).isEqualTo(Problem.Kind.BUSY);
      }
    }
    return admitted;
  }
}
