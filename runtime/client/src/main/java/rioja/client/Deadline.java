package rioja.client;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A moment on the monotonic clock. */
record Deadline(long nanos) {
  static Deadline in(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  Duration left() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }

  boolean passed() {
    return left().isZero();
  }

  Deadline orSooner(Deadline other) {
    return nanos - other.nanos <= 0 ? this : other;
  }

  Deadline orLater(Deadline other) {
    return nanos - other.nanos >= 0 ? this : other;
  }

  Deadline plus(Duration time) {
    return new Deadline(nanos + time.toNanos());
  }

  void sleep() {
    try {
      TimeUnit.NANOSECONDS.sleep(left().toNanos());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Whether a future has ended, in whatever way, by this moment. */
  boolean await(Future<?> future) {
    try {
      future.get(left().toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return future.isDone();
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Ends a call whose thread was interrupted, and leaves the flag set. */
  static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted");
  }
}
