package rioja.http;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.mport.FabricException;
import rioja.http.documents.Problem;

/** Gives the services' futures, which have no deadline of their own, the request's. */
final class Waits {
  static final Duration USUAL = Duration.ofSeconds(20);

  private Waits() {}

  /**
   * The result, or a refusal. Work that is late is withdrawn.
   *
   * @param work names it in a message
   */
  static <T> T result(CompletableFuture<T> future, Duration timeout, String work) {
    try {
      return future.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw Problem.Kind.TIMEOUT.because(work + " did not finish in time");
    } catch (ExecutionException e) {
      throw failure(Objects.requireNonNullElse(e.getCause(), e), work);
    } catch (CancellationException e) {
      throw Problem.Kind.UNAVAILABLE.because(work + " was broken off");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Problem.Kind.UNAVAILABLE.because("the API is stopping");
    } finally {
      future.cancel(false);
    }
  }

  /** As {@link #result}, but no thread waits. */
  static <T> CompletableFuture<T> bounded(
      CompletableFuture<T> future, Duration timeout, String work) {
    return future
        .copy()
        .orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS)
        .handle((value, failure) -> result(future, Duration.ZERO, work));
  }

  /** Whether a future has ended, in whatever way, within some time. */
  static boolean done(CompletableFuture<?> future, Duration timeout) {
    try {
      future.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return future.isDone();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Problem.Kind.UNAVAILABLE.because("the API is stopping");
    }
  }

  private static RuntimeException failure(Throwable cause, String work) {
    if (cause instanceof TenureEndedException) {
      return Problem.Kind.NOT_PRIMARY.because(work + " was broken off: " + cause.getMessage());
    }
    if (cause instanceof FabricException) {
      return Problem.Kind.UNAVAILABLE.because(work + " failed: " + cause.getMessage());
    }
    return cause instanceof RuntimeException known ? known : new CompletionException(cause);
  }
}
