package rioja.simulation.network;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.NoAnswerException;
import rioja.platform.RefusedException;
import rioja.simulation.Rig;

/**
 * The threads of one process. They take turns with the rig's own thread, in the order of its
 * agenda, so work can block and overlap while a seed still replays exactly.
 */
final class Strands {
  private static final long POLL_MILLIS = 20;
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "rioja-strand");
            thread.setDaemon(true);
            return thread;
          });

  private final Rig rig;
  private final BooleanSupplier frozen;
  private final Set<Strand> begun = new LinkedHashSet<>();
  private @Nullable Strand running;
  private @Nullable Strand stalled;
  private boolean dead;

  Strands(Rig rig, BooleanSupplier frozen) {
    this.rig = rig;
    this.frozen = frozen;
  }

  /** A failure that is no refusal, silence or death is a crash, and ends the run. */
  <T> CompletableFuture<T> start(Supplier<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Strand strand =
        new Strand(
            () -> {
              try {
                requireAlive();
                result.complete(work.get());
              } catch (RefusedException | NoAnswerException refusal) {
                result.completeExceptionally(refusal);
              } catch (Death death) {
                result.completeExceptionally(new NoAnswerException("the board died"));
              }
            });
    rig.after(0, strand::resume);
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The strand reads either outcome.
  <T> T await(CompletableFuture<T> future) {
    requireAlive();
    if (!future.isDone()) {
      Strand strand = requireNonNull(running, "only a strand can wait");
      future.whenComplete((value, failure) -> rig.after(0, strand::resume));
      strand.suspend();
    }
    try {
      return future.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  void pause(long millis) {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    rig.after(millis, () -> over.complete(true));
    await(over);
  }

  /** Holds up the whole process, which is safe even inside a monitor. Only a strand can. */
  void stall(long millis) {
    if (running != null) {
      stalled = running;
      pause(millis);
      stalled = null;
    }
  }

  /** Whether the process can do nothing just now. */
  boolean held() {
    return stalled != null || frozen.getAsBoolean();
  }

  boolean dead() {
    return dead;
  }

  void requireAlive() {
    if (dead) {
      throw new Death();
    }
  }

  void die() {
    dead = true;
    rig.after(0, this::unwind);
  }

  /** Ends every thread. The one that may hold a monitor goes first. */
  void unwind() {
    dead = true;
    Optional.ofNullable(stalled).ifPresent(Strand::resume);
    List.copyOf(begun).forEach(Strand::resume);
  }

  private final class Strand {
    private final Runnable work;
    private final Semaphore turn = new Semaphore(0);
    private final Semaphore rigsTurn = new Semaphore(0);
    private @Nullable Throwable crash;
    private boolean ended;

    Strand(Runnable work) {
      this.work = work;
    }

    void resume() {
      if (ended) {
        return;
      }
      if (mustWait()) {
        rig.after(POLL_MILLIS, this::resume);
        return;
      }
      running = this;
      if (begun.add(this)) {
        THREADS.execute(this::live);
      } else {
        turn.release();
      }
      rigsTurn.acquireUninterruptibly();
      running = null;
      if (crash != null) {
        throw crash instanceof RuntimeException bug ? bug : new IllegalStateException(crash);
      }
    }

    void suspend() {
      rigsTurn.release();
      turn.acquireUninterruptibly();
      requireAlive();
    }

    private boolean mustWait() {
      boolean behindAnother = stalled != null && !stalled.ended && !equals(stalled);
      return behindAnother || (!dead && frozen.getAsBoolean());
    }

    private void live() {
      try {
        work.run();
      } catch (RuntimeException | Error failure) {
        crash = failure;
      } finally {
        ended = true;
        begun.remove(this);
        rigsTurn.release();
      }
    }
  }
}
