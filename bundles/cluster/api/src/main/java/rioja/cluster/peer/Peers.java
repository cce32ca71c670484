package rioja.cluster.peer;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** Carries calls to the boards of the region, this one included. */
@ProviderType
public interface Peers {
  /** The most JSON in one request or answer. */
  int MAX_MESSAGE_BYTES = 8 * 1024 * 1024;

  /**
   * Asks a board, at most once. Never waits, and the future is complete by the deadline. Calls may
   * overtake each other. What depends on the future runs on a thread of the transport, and must not
   * block it.
   *
   * <p>The future fails with a {@link RefusedException} if nothing was done: the handler's own, or
   * {@code UNAVAILABLE} if the board has no known address, has no handler for the method or is too
   * busy. Otherwise it fails with a {@link NoAnswerException}.
   */
  <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline);
}
