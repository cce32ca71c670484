package rioja.transport;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Hands each request to the handler of its method. */
final class Switchboard {
  /** The most handlers that run at once. One that has returned its future no longer counts. */
  static final int MAX_RUNNING = 48;

  private static final Logger LOG = LoggerFactory.getLogger(Switchboard.class);

  private record Line(Responder responder, Handler<?, ?> handler) {}

  private final BoardName board;
  private final Executor workers;
  private final List<Line> lines = new CopyOnWriteArrayList<>();
  private final Semaphore free = new Semaphore(MAX_RUNNING);

  Switchboard(BoardName board, Executor workers) {
    this.board = board;
    this.workers = workers;
  }

  void add(Responder responder) {
    responder.handlers().forEach(handler -> lines.add(0, new Line(responder, handler)));
  }

  void remove(Responder responder) {
    lines.removeIf(line -> line.responder().equals(responder));
  }

  /** Never waits. */
  CompletableFuture<byte[]> answer(BoardName caller, String method, byte[] request) {
    Optional<Line> line =
        lines.stream().filter(each -> each.handler().method().name().equals(method)).findFirst();
    if (line.isEmpty()) {
      return unavailable("nothing on " + board + " answers " + method);
    }
    if (!free.tryAcquire()) {
      return unavailable(board + " answers " + MAX_RUNNING + " calls at a time; try later");
    }
    return CompletableFuture.completedFuture(request)
        .thenComposeAsync(json -> run(line.get().handler(), caller, json), workers)
        .whenComplete(
            (answer, failure) -> {
              if (failure != null && !(Wire.cause(failure) instanceof RefusedException)) {
                LOG.warn("{} from {} failed: {}", method, caller, Wire.cause(failure).toString());
              }
            });
  }

  private <Q extends Record, A extends Record> CompletableFuture<byte[]> run(
      Handler<Q, A> handler, BoardName caller, byte[] json) {
    try {
      return handler
          .answerer()
          .apply(caller, request(json, handler.method().request()))
          .toCompletableFuture()
          .thenApplyAsync(Wire::encode, workers);
    } finally {
      free.release();
    }
  }

  private static <Q extends Record> Q request(byte[] json, Class<Q> type) {
    try {
      return Wire.decode(json, type);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(Reason.BAD_INPUT, String.valueOf(e.getMessage()));
    }
  }

  private static CompletableFuture<byte[]> unavailable(String why) {
    return CompletableFuture.failedFuture(new RefusedException(Reason.UNAVAILABLE, why));
  }
}
