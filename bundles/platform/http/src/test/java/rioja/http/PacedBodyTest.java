package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import rioja.http.documents.Limits;

class PacedBodyTest {
  private static final int LENGTH = 1 << 20;

  private long nanos;

  @Test
  void aBodyAtTheLeastRateArrivesHoweverLongItTakes() throws IOException {
    assertThat(body(0, Limits.LEAST_BYTES_A_SECOND).readAllBytes()).hasSize(LENGTH);
    assertThat(Duration.ofNanos(nanos)).isGreaterThan(Duration.ofMinutes(1));
  }

  @Test
  void aTrickleIsRefusedSoonEvenAfterAQuickStart() {
    assertThatThrownBy(body(LENGTH / 2, 10)::readAllBytes).hasMessageContaining("least rate");
    assertThat(Duration.ofNanos(nanos)).isBetween(Limits.SILENCE, Limits.SILENCE.plusSeconds(1));
  }

  /** Its first bytes take no time, and the rest come ten times a second. */
  private InputStream body(int quickBytes, int bytesASecond) {
    InputStream sender =
        new ByteArrayInputStream(new byte[LENGTH]) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            if (pos < quickBytes) {
              return super.read(buffer, offset, length);
            }
            int count = super.read(buffer, offset, Math.min(length, bytesASecond / 10));
            nanos += Math.max(0, count) * (Duration.ofSeconds(1).toNanos() / bytesASecond);
            return count;
          }
        };
    return new PacedBody(sender, () -> nanos);
  }
}
