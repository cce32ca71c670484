package rioja.http;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * An answer that is awaited with no thread, so that hundreds of requests can wait on a small board.
 *
 * @param document must complete, in one way or the other, within a bounded time
 */
record Later(CompletableFuture<?> document) {
  static Later within(CompletableFuture<?> document, Duration timeout, String work) {
    return new Later(Waits.bounded(document, timeout, work));
  }

  /** The document or its refusal, once it has completed. */
  Object result() {
    return Waits.result(document, Duration.ZERO, "the wait");
  }
}
