package rioja.bench;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import rioja.client.Login;
import rioja.lab.Lab;
import rioja.lab.host.Patience;
import rioja.platform.BoardName;

/**
 * Asks one board for a trace again and again. Only a manager that has surveyed the fabric can give
 * one, so the time between two with a refusal in between bounds a pause from above.
 */
final class Pulse implements AutoCloseable {
  private static final Duration BETWEEN = Duration.ofMillis(20);

  private final URI trace;
  private final Login login;
  private final Thread thread = new Thread(this::run, "pulse");
  private final AtomicLong outageNanos = new AtomicLong();
  private final AtomicLong answeredAt = new AtomicLong(System.nanoTime());
  private volatile boolean closed;

  Pulse(Lab lab, BoardName board) {
    String ends = "from=%s/ep0&to=%s/ep0".formatted(SingleChassis.slot(0), SingleChassis.slot(1));
    trace =
        URI.create(
            lab.process(board.text()).url()
                + "/api/v1/chassis/"
                + SingleChassis.NAME
                + "/trace?"
                + ends);
    login = lab.context().login();
    thread.start();
  }

  /** The longest pause since the last call, once the manager is back. */
  double takeOutageMillis() {
    long now = System.nanoTime();
    Patience.await("a trace", () -> answeredAt.get() - now > 0);
    return outageNanos.getAndSet(0) / 1e6;
  }

  @Override
  public void close() {
    closed = true;
    Patience.await("the last trace", () -> !thread.isAlive());
  }

  private void run() {
    for (boolean refused = false; !closed; Stopwatch.rest(BETWEEN)) {
      long askedAt = System.nanoTime();
      boolean answered = answers();
      if (answered) {
        long now = System.nanoTime();
        // A request may also be held through the whole pause, and then be answered.
        outageNanos.accumulateAndGet(now - (refused ? answeredAt.get() : askedAt), Math::max);
        answeredAt.set(now);
      }
      refused = !answered;
    }
  }

  private boolean answers() {
    try {
      HttpURLConnection http = login.https().open(trace);
      http.setRequestProperty("Authorization", "Bearer " + login.token());
      boolean answered = http.getResponseCode() == HttpURLConnection.HTTP_OK;
      try (InputStream body = answered ? http.getInputStream() : http.getErrorStream()) {
        body.readAllBytes();
      }
      return answered;
    } catch (IOException e) {
      return false;
    }
  }
}
