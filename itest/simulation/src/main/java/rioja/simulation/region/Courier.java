package rioja.simulation.region;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.region.ChassisCalls;
import rioja.fabric.nms.ChassisView;
import rioja.simulation.Controller;
import rioja.simulation.Rig;

/** Carries errands to the primaries, late, twice or not at all while the network is unruly. */
final class Courier {
  private static final int LONGEST_DELAY_MILLIS = 6000;

  private final Rig rig;
  private final SplittableRandom random;
  private boolean unruly;

  Courier(Rig rig, SplittableRandom random) {
    this.rig = rig;
    this.random = random;
  }

  void setUnruly(boolean now) {
    unruly = now;
  }

  /** A message that is lost breaks its connection sooner or later, which fails the call. */
  CompletableFuture<ChassisCalls.Receipt> send(Controller board, ChassisCalls.Errand errand) {
    CompletableFuture<ChassisCalls.Receipt> reply = new CompletableFuture<>();
    switch (unruly ? random.nextInt(10) : -1) {
      case 0 -> fail(reply);
      case 1 -> {
        rig.after(1, () -> deliver(board, errand, new CompletableFuture<>()));
        fail(reply);
      }
      case 2 -> {
        rig.after(random.nextInt(LONGEST_DELAY_MILLIS), () -> deliver(board, errand, reply));
        fail(reply);
      }
      case 3 -> {
        rig.after(1, () -> deliver(board, errand, reply));
        rig.after(random.nextInt(LONGEST_DELAY_MILLIS), () -> deliver(board, errand, reply));
      }
      default ->
          rig.after(1 + random.nextInt(unruly ? 200 : 20), () -> deliver(board, errand, reply));
    }
    return reply;
  }

  private void fail(CompletableFuture<?> reply) {
    rig.after(
        random.nextInt(1000), () -> reply.completeExceptionally(new NoAnswerException("lost")));
  }

  /** Does what the liaison does. */
  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the reply.
  private void deliver(
      Controller board, ChassisCalls.Errand errand, CompletableFuture<ChassisCalls.Receipt> reply) {
    Optional<ChassisView> view = board.view().filter(seen -> seen.term().equals(errand.term()));
    if (view.isEmpty()
        || board.frozen()
        || !board.reachesEtcd()
        || !board.managing()
        || board.manager().stall().isPresent()) {
      fail(reply);
      return;
    }
    CompletableFuture<ChassisView> done = new CompletableFuture<>();
    done.handle(
        (after, failure) ->
            failure == null
                ? reply.complete(new ChassisCalls.Receipt(after.bridging().charter().version()))
                : reply.completeExceptionally(failure));
    Optional.ofNullable(errand.task())
        .ifPresentOrElse(
            task -> board.manager().accept(task, done), () -> done.complete(view.get()));
  }
}
