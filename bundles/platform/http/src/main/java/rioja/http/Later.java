package rioja.http;

import java.util.concurrent.CompletableFuture;

/**
 * An answer that is awaited with no thread, so that hundreds of requests can wait on a small board.
 *
 * @param document must complete, in one way or the other, within a bounded time
 */
record Later(CompletableFuture<?> document) {}
