package rioja.cluster.peer;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/**
 * Answers one method. Several calls may run at once, each on a thread of the transport, which it
 * may block. A {@link RefusedException} reaches the caller with its reason and message.
 *
 * @param answerer takes the calling board and its request
 */
public record Handler<Q extends Record, A extends Record>(
    Method<Q, A> method, BiFunction<BoardName, Q, CompletionStage<A>> answerer) {

  /** A handler that answers before it returns, whoever asks. */
  public static <Q extends Record, A extends Record> Handler<Q, A> of(
      Method<Q, A> method, Function<Q, A> answerer) {
    return new Handler<>(
        method, (caller, request) -> CompletableFuture.completedFuture(answerer.apply(request)));
  }
}
