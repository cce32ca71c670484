package rioja.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import rioja.lab.host.Patience;
import rioja.packaging.Programs;
import rioja.platform.RefusedException;

/**
 * More clients than a board serves at once, each of which asks again as soon as it is answered.
 * They stand for other machines, so they get only the CPU time that the lab leaves over.
 */
final class Flood implements AutoCloseable {
  private static final int CLIENTS = 40;

  private final ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
  private final AtomicInteger flowing = new AtomicInteger();
  private final AtomicInteger answers = new AtomicInteger();

  /** Returns once every client has had an answer. */
  Flood(Runnable request) {
    for (int client = 0; client < CLIENTS; client++) {
      clients.execute(() -> repeat(request));
    }
    Patience.await("answers to the flood", () -> flowing.get() == CLIENTS);
  }

  int answers() {
    return answers.get();
  }

  @Override
  public void close() {
    clients.shutdown();
    Patience.await("the flood to end", clients::isTerminated);
  }

  private void repeat(Runnable request) {
    giveWay();
    ask(request);
    flowing.incrementAndGet();
    while (!clients.isShutdown()) {
      ask(request);
    }
  }

  private void ask(Runnable request) {
    try {
      request.run();
    } catch (RefusedException busy) {
      // A refusal is an answer too.
    }
    answers.incrementAndGet();
  }

  /** Java's own priorities do nothing on Linux. */
  private static void giveWay() {
    try {
      Path thread = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName();
      Programs.run("renice", "-n", "19", "-p", thread);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
