package rioja.nms;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import rioja.fabric.nms.ChassisView;

/** Those who wait for a sweep and an audit, begun after they asked, that find nothing to change. */
final class Settlement {
  private static final int PROMPT_ROUNDS = 8;
  private static final long PAUSE_MILLIS = 500;

  private final List<CompletableFuture<ChassisView>> waiting = new ArrayList<>();
  private final List<CompletableFuture<ChassisView>> inRound = new ArrayList<>();

  private int rounds;
  private long lastRoundAtMillis;

  void add(CompletableFuture<ChassisView> request) {
    waiting.add(request);
  }

  /** Starts a round if somebody waits and none is under way. */
  boolean beginRound(long nowMillis) {
    waiting.removeIf(CompletableFuture::isDone);
    inRound.removeIf(CompletableFuture::isDone);
    if (!underWay() && waiting.isEmpty()) {
      rounds = 0;
    }
    if (nowMillis < nextRoundAtMillis()) {
      return false;
    }
    rounds++;
    lastRoundAtMillis = nowMillis;
    inRound.addAll(waiting);
    waiting.clear();
    return true;
  }

  /** Rounds slow down on a chassis that will not settle, so that waiting cannot flood it. */
  long nextRoundAtMillis() {
    if (underWay() || waiting.isEmpty()) {
      return Long.MAX_VALUE;
    }
    return rounds < PROMPT_ROUNDS ? Long.MIN_VALUE : lastRoundAtMillis + PAUSE_MILLIS;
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
