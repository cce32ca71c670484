package rioja.linktest;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Peers;
import rioja.fabric.ChassisName;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;

/** The calls of one test, which share its time. */
final class Calls {
  static final Duration TEST = Duration.ofSeconds(30);

  /** More than Linux waits for a transfer, and than a primary waits to settle. */
  private static final Duration CALL = Duration.ofSeconds(8);

  private final Peers peers;
  private final Site site;
  private final LongSupplier nanoTime;
  private final long startNanos;

  Calls(Peers peers, Site site, LongSupplier nanoTime) {
    this.peers = peers;
    this.site = site;
    this.nanoTime = nanoTime;
    this.startNanos = nanoTime.getAsLong();
  }

  boolean timeIsUp() {
    return left().isNegative();
  }

  /**
   * Asks a board and waits.
   *
   * @throws Failure if it refuses or is silent, or if the test's time is up
   */
  <Q extends Record, A extends Record> A ask(BoardName board, Method<Q, A> method, Q request) {
    Duration left = left();
    if (left.isNegative()) {
      throw new Failure("a test may take %d s: send less".formatted(TEST.toSeconds()));
    }
    try {
      return peers.call(board, method, request, left.compareTo(CALL) < 0 ? left : CALL).join();
    } catch (CompletionException e) {
      throw new Failure(String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  /** Asks a board even if the test's time is up. The answer is empty if none comes. */
  <Q extends Record, A extends Record> CompletableFuture<Optional<A>> attempt(
      BoardName board, Method<Q, A> method, Q request) {
    return peers
        .call(board, method, request, CALL)
        .handle((answer, failure) -> Optional.ofNullable(answer));
  }

  /** Asks both controllers at once. Only the primary answers, and the other may be frozen. */
  <Q extends Record, A extends Record> CompletableFuture<Optional<A>> askPrimary(
      ChassisName chassis, Method<Q, A> method, Q request) {
    CompletableFuture<Optional<A>> first = new CompletableFuture<>();
    CompletableFuture<?>[] calls =
        site.find(chassis).stream()
            .flatMap(found -> found.controllers().stream())
            .map(controller -> attempt(new BoardName(controller.name().text()), method, request))
            .map(call -> call.thenApply(answer -> answer.isPresent() && first.complete(answer)))
            .toArray(CompletableFuture<?>[]::new);
    return first.applyToEither(
        CompletableFuture.allOf(calls).thenApply(all -> first.getNow(Optional.empty())),
        answer -> answer);
  }

  private Duration left() {
    return TEST.minusNanos(nanoTime.getAsLong() - startNanos);
  }
}
