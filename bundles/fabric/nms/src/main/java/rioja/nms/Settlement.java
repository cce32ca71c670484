package rioja.nms;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import rioja.fabric.nms.ChassisView;

/** Those who wait for a sweep and an audit, begun after they asked, that find nothing to change. */
final class Settlement {
  private final List<CompletableFuture<ChassisView>> waiting = new ArrayList<>();
  private final List<CompletableFuture<ChassisView>> inRound = new ArrayList<>();

  void add(CompletableFuture<ChassisView> request) {
    waiting.add(request);
  }

  /** Starts a round if somebody waits and none is under way. */
  boolean beginRound() {
    waiting.removeIf(CompletableFuture::isDone);
    inRound.removeIf(CompletableFuture::isDone);
    if (underWay() || waiting.isEmpty()) {
      return false;
    }
    inRound.addAll(waiting);
    waiting.clear();
    return true;
  }

  boolean underWay() {
    return !inRound.isEmpty();
  }

  /** Something had to change, so the round proves nothing. */
  void spoil() {
    waiting.addAll(inRound);
    inRound.clear();
  }

  void succeed(ChassisView view) {
    inRound.forEach(request -> request.complete(view));
    inRound.clear();
  }

  void fail(RuntimeException cause) {
    spoil();
    waiting.forEach(request -> request.completeExceptionally(cause));
    waiting.clear();
  }
}
