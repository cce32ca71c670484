package rioja.nms.component;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.StoreException;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.platform.RefusedException;

/**
 * Holds back the answer to a task until etcd has the charter, since the next primary takes it from
 * there. A flush also ends when a write fails, so the view is read back.
 *
 * @param stored reads a chassis's view from etcd, and may wait for it
 */
record Confirmation(
    Supplier<CompletableFuture<Void>> flush, Function<ChassisName, Optional<ChassisView>> stored) {

  /** Cancelling the result withdraws the task. */
  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the answer.
  CompletableFuture<ChassisView> of(CompletableFuture<ChassisView> applied) {
    CompletableFuture<ChassisView> answer = new CompletableFuture<>();
    applied
        .thenCompose(view -> flush.get().thenApplyAsync(flushed -> readBack(view)))
        .whenComplete((view, failure) -> pass(view, failure, answer));
    answer.whenComplete((view, failure) -> applied.cancel(false));
    return answer;
  }

  private ChassisView readBack(ChassisView view) {
    try {
      return stored
          .apply(view.chassis())
          .filter(held -> held.term().equals(view.term()) && version(held) >= version(view))
          .map(held -> view)
          .orElseThrow(() -> unrecorded(view, "it has not taken the view"));
    } catch (StoreException failure) {
      throw unrecorded(view, String.valueOf(failure.getMessage()));
    }
  }

  /** Callers get the refusal itself, as they do from the manager's other futures. */
  private static void pass(
      ChassisView view, @Nullable Throwable failure, CompletableFuture<ChassisView> answer) {
    if (failure == null) {
      answer.complete(view);
    } else {
      answer.completeExceptionally(Objects.requireNonNullElse(failure.getCause(), failure));
    }
  }

  private static long version(ChassisView view) {
    return view.bridging().charter().version();
  }

  private static RefusedException unrecorded(ChassisView view, String why) {
    return new RefusedException(
        RefusedException.Reason.UNAVAILABLE,
        "charter %d is in force, but not in etcd (%s); try again".formatted(version(view), why));
  }
}
