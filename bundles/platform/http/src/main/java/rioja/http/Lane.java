package rioja.http;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import rioja.http.documents.Problem;

/** Bounds how many requests of one sort run at once, so that no sort starves another. */
final class Lane {
  /** Each holds one of the server's threads. */
  static final int MOST_WAITING = 32;

  private final String sort;
  private final int width;
  private final Duration queueing;
  private final Semaphore free;

  /**
   * Makes a lane.
   *
   * @param queueing how long a request waits for its turn before it is refused
   */
  Lane(String sort, int width, Duration queueing) {
    this.sort = sort;
    this.width = width;
    this.queueing = queueing;
    free = new Semaphore(width, true);
  }

  void enter() {
    try {
      if (free.getQueueLength() < MOST_WAITING
          && free.tryAcquire(queueing.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw Problem.Kind.BUSY.because(
        "a board serves " + sort + " " + width + " at a time; try later");
  }

  void leave() {
    free.release();
  }
}
