package rioja.networks.component;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.platform.RefusedException;

/** A thread that does one pass when it is woken, and at least once in a while. */
final class Chore implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Chore.class);

  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread;
  private volatile boolean closed;
  private String lastFailure = "";

  Chore(String name, Duration period, Runnable pass) {
    thread = new Thread(() -> run(period, pass), name);
  }

  void start() {
    thread.start();
  }

  void wake() {
    wakeUps.release();
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(Duration period, Runnable pass) {
    try {
      while (!closed) {
        attempt(pass);
        if (wakeUps.tryAcquire(period.toMillis(), TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private void attempt(Runnable pass) {
    try {
      pass.run();
    } catch (RefusedException passing) {
      LOG.debug("{} waits", thread.getName(), passing);
    } catch (RuntimeException | Error failure) {
      if (!closed && !failure.toString().equals(lastFailure)) {
        lastFailure = failure.toString();
        LOG.error("{} failed, and tries again", thread.getName(), failure);
      }
    }
  }
}
