package rioja.http;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;

/** Bounds how often each sender is served, so that one that runs wild costs the others little. */
final class Throttle {
  private static final long NANOS_EACH = TimeUnit.SECONDS.toNanos(1) / Limits.REQUESTS_A_SECOND;
  private static final int MOST_SENDERS = 1024;

  private final LongSupplier nanos;

  /** When each sender will have paid off its requests; the one heard longest ago comes first. */
  private final Map<String, Long> paidOffAt = new LinkedHashMap<>(16, 0.75f, true);

  Throttle(LongSupplier nanos) {
    this.nanos = nanos;
  }

  /** Counts a request, or refuses it. One that is refused does not count. */
  synchronized void admit(String kind, String name) {
    String sender = kind + " " + name;
    long now = nanos.getAsLong();
    long debt = Math.max(0, paidOffAt.getOrDefault(sender, now) - now) + NANOS_EACH;
    if (debt > Limits.REQUESTS_AT_ONCE * NANOS_EACH) {
      throw Problem.Kind.BUSY.because(
          "a board takes %d requests a second from one %s; try later"
              .formatted(Limits.REQUESTS_A_SECOND, kind));
    }
    paidOffAt.put(sender, now + debt);
    if (paidOffAt.size() > MOST_SENDERS) {
      paidOffAt.remove(paidOffAt.keySet().iterator().next());
    }
  }
}
