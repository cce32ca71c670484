package rioja.bench;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import rioja.lab.host.Patience;
import rioja.platform.RefusedException;

/** More clients than a board serves at once, each of which asks again as soon as it is answered. */
final class Flood implements AutoCloseable {
  private static final int CLIENTS = 40;

  private final ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
  private final AtomicInteger answers = new AtomicInteger();

  /** Returns once the requests flow. */
  Flood(Runnable request) {
    for (int client = 0; client < CLIENTS; client++) {
      clients.execute(() -> repeat(request));
    }
    Patience.await("answers to the flood", () -> answers.get() > 2 * CLIENTS);
  }

  @Override
  public void close() {
    clients.shutdown();
  }

  private void repeat(Runnable request) {
    while (!clients.isShutdown()) {
      try {
        request.run();
      } catch (RefusedException busy) {
        // A refusal is an answer too.
      }
      answers.incrementAndGet();
    }
  }
}
