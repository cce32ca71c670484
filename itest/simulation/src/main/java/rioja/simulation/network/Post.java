package rioja.simulation.network;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.store.RecordFormat;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** Carries calls between boards as JSON: late, twice or not at all while it is unruly. */
final class Post {
  private static final int LONGEST_DELAY_MILLIS = 4000;

  private final World world;
  private final RecordFormat format = new RecordFormat();
  private boolean unruly;
  private long emptyAtMillis;

  Post(World world) {
    this.world = world;
  }

  void setUnruly(boolean now) {
    unruly = now;
  }

  /** When the last late request arrives. */
  long emptyAtMillis() {
    return emptyAtMillis;
  }

  <Q extends Record, A extends Record> CompletableFuture<A> call(
      Node from, BoardName to, Method<Q, A> method, Q request, Duration deadline) {
    CompletableFuture<A> reply = new CompletableFuture<>();
    Q sent = overTheWire(request, method.request());
    Consumer<CompletableFuture<A>> deliver = answer -> deliver(from, to, method, sent, answer);
    SplittableRandom random = world.random();
    int late = random.nextInt(LONGEST_DELAY_MILLIS);
    switch (unruly && !to.equals(from.board()) ? random.nextInt(24) : -1) {
      case 0 -> fail(reply, random.nextInt(500));
      case 1, 2 -> {
        post(random.nextBoolean() ? 1 : late, () -> deliver.accept(new CompletableFuture<>()));
        fail(reply, random.nextInt(500));
      }
      case 3, 4 -> {
        post(1, () -> deliver.accept(reply));
        post(late, () -> deliver.accept(new CompletableFuture<>()));
      }
      default -> post(1 + random.nextInt(unruly ? 40 : 4), () -> deliver.accept(reply));
    }
    fail(reply, deadline.toMillis());
    return reply;
  }

  private void post(long millis, Runnable delivery) {
    emptyAtMillis = Math.max(emptyAtMillis, world.rig().nowMillis() + millis);
    world.rig().after(millis, delivery);
  }

  private void fail(CompletableFuture<?> reply, long millis) {
    world
        .rig()
        .after(
            millis,
            () -> {
              if (!reply.isDone()) {
                reply.completeExceptionally(new NoAnswerException("no answer"));
              }
            });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the reply.
  private <Q extends Record, A extends Record> void deliver(
      Node from, BoardName to, Method<Q, A> method, Q request, CompletableFuture<A> reply) {
    Node node = world.node(to).filter(from::reaches).orElse(null);
    if (node == null) {
      fail(reply, 1);
      return;
    }
    node.strands()
        .start(() -> overTheWire(method.answer().cast(node.answer(request)), method.answer()))
        .whenComplete(
            (answer, failure) -> {
              if (answer != null && from.reaches(node)) {
                world.rig().after(1, () -> reply.complete(answer));
              } else if (failure instanceof RefusedException refusal) {
                reply.completeExceptionally(
                    new RefusedException(refusal.reason(), String.valueOf(refusal.getMessage())));
              } else {
                fail(reply, 1);
              }
            });
  }

  private <T extends Record> T overTheWire(T message, Class<T> type) {
    return format
        .read(format.write(message), type)
        .orElseThrow(() -> new IllegalStateException("cannot read back " + format.write(message)));
  }
}
