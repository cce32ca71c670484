package rioja.http;

import java.time.Duration;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Discards what is left of a body once its request is answered. Jetty would reset the connection,
 * and a client that is still sending would lose the answer.
 */
final class UnreadBodies extends Handler.Wrapper {
  private final Consumer<Request> lingering;

  /**
   * Goes before a handler that writes its whole answer.
   *
   * @param lingering is told of a request with more to come, and must end it in good time
   */
  UnreadBodies(Handler next, Consumer<Request> lingering) {
    super(next);
    this.lingering = lingering;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Request spared =
        new Request.Wrapper(request) {
          /** Jetty's own would give up on the rest. */
          @Override
          public boolean consumeAvailable() {
            return true;
          }
        };
    Runnable answered =
        () -> {
          if (endsWith(request.read())) {
            callback.succeeded();
          } else {
            lingering.accept(request);
            discard(request, callback);
          }
        };
    return super.handle(spared, response, Callback.from(answered, callback::failed));
  }

  /**
   * All bodies take turns on the scheduler's one thread, so that many cannot crowd out a repair.
   */
  private void discard(Request request, Callback callback) {
    Runnable turn =
        () -> {
          if (endsWith(request.read())) {
            callback.succeeded();
          } else {
            discard(request, callback);
          }
        };
    request.demand(() -> getServer().getScheduler().schedule(turn, Duration.ZERO));
  }

  private static boolean endsWith(Content.@Nullable Chunk chunk) {
    if (chunk == null) {
      return false;
    }
    chunk.release();
    return chunk.isLast() || Content.Chunk.isFailure(chunk);
  }
}
