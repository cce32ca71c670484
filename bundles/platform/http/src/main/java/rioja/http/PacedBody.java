package rioja.http;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/**
 * Refuses a body that trickles in, since its request holds a place that others wait for. Only the
 * time spent waiting for the sender counts, so a slow flash is not held against it.
 */
final class PacedBody extends FilterInputStream {
  private static final long NANOS_A_BYTE =
      TimeUnit.SECONDS.toNanos(1) / Limits.LEAST_BYTES_A_SECOND;

  private final LongSupplier nanos;
  private long creditNanos = Limits.SILENCE.toNanos();

  PacedBody(InputStream body, LongSupplier nanos) {
    super(body);
    this.nanos = nanos;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    long start = nanos.getAsLong();
    int count;
    try {
      count = in.read(buffer, offset, length);
    } catch (IOException e) {
      if (e.getCause() instanceof TimeoutException) {
        throw tooSlow();
      }
      throw e;
    }
    // Credit is capped, so that a quick start buys no time to dawdle in.
    long earned = Math.max(0, count) * NANOS_A_BYTE - (nanos.getAsLong() - start);
    creditNanos = Math.min(Limits.SILENCE.toNanos(), creditNanos + earned);
    if (creditNanos < 0) {
      throw tooSlow();
    }
    return count;
  }

  private static ProblemException tooSlow() {
    return Problem.Kind.TOO_SLOW.because(
        "the body fell %d seconds behind the least rate, %d bytes a second"
            .formatted(Limits.SILENCE.toSeconds(), Limits.LEAST_BYTES_A_SECOND));
  }
}
