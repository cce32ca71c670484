package rioja.epoch.component;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.store.StoreException;
import rioja.epoch.Coordinator;
import rioja.epoch.Timing;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * The one thread that owns the coordinator. After any failure it starts again from the stored vote.
 */
final class Owner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Owner.class);
  private static final int MOST_REQUESTS = 8192;
  private static final long STANDBY_MILLIS = 250;

  private record Request<T>(
      CompletableFuture<T> reply, BiConsumer<Coordinator, CompletableFuture<T>> work) {
    void serve(Coordinator coordinator) {
      try {
        work.accept(coordinator, reply);
      } catch (RuntimeException | Error failure) {
        reply.completeExceptionally(failure);
        if (!isAboutRequest(failure)) {
          throw failure;
        }
      }
    }

    /** A vote that may not have been saved leaves the coordinator in doubt. */
    private static boolean isAboutRequest(Throwable failure) {
      return failure instanceof RefusedException refusal
          && !(failure instanceof StoreException)
          && refusal.reason() != Reason.NOT_PRIMARY;
    }
  }

  private final Services services;
  private final ObjectMapper mapper;
  private final Semaphore wakeUps = new Semaphore(0);
  private final BlockingQueue<Request<?>> requests = new LinkedBlockingQueue<>(MOST_REQUESTS);
  private final Set<String> logged = new HashSet<>();
  private final Thread thread = new Thread(this::run, "rioja-epoch");
  private volatile boolean closed;
  private @Nullable Term term;

  Owner(Services services, ObjectMapper mapper) {
    this.services = services;
    this.mapper = mapper;
  }

  void start() {
    thread.start();
  }

  void wake() {
    if (wakeUps.availablePermits() == 0) {
      wakeUps.release();
    }
  }

  <T> CompletableFuture<T> ask(Function<Coordinator, T> question) {
    return submit((coordinator, reply) -> reply.complete(question.apply(coordinator)));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Composing passes on the inner outcome.
  <T> CompletableFuture<T> await(Function<Coordinator, CompletableFuture<T>> work) {
    return ask(work).thenCompose(Function.identity());
  }

  <T> CompletableFuture<T> submit(BiConsumer<Coordinator, CompletableFuture<T>> work) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    if (!requests.offer(new Request<>(reply, work))) {
      reply.completeExceptionally(
          new RefusedException(Reason.UNAVAILABLE, "the lock service is too busy; try again"));
    }
    if (closed) {
      refuseWaiting(inactive());
    }
    wake();
    return reply;
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      while (!closed) {
        round();
        if (wakeUps.tryAcquire(
            term == null ? STANDBY_MILLIS : Timing.STEP, TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    } finally {
      leave(inactive());
    }
  }

  private void round() {
    try {
      services.role().voice().ifPresentOrElse(this::work, () -> leave(inactive()));
    } catch (RefusedException refusal) {
      leave(refusal);
    } catch (RuntimeException | Error failure) {
      if (logged.add(failure.getClass().getName())) {
        LOG.error("The lock service starts again from its vote", failure);
      }
      leave(
          new RefusedException(
              Reason.UNAVAILABLE, "the lock service failed, and starts again: " + failure));
    }
  }

  private void work(CnmsRole.Voice voice) {
    if (term != null && !term.voice().equals(voice)) {
      leave(inactive());
    }
    if (term == null) {
      term = new Term(voice, services, mapper, this::wake);
    }
    // Only those that wait now, so that a flood cannot keep the pulses from leaving.
    List<Request<?>> batch = new ArrayList<>();
    requests.drainTo(batch);
    try {
      for (Request<?> request : batch) {
        request.serve(term.coordinator());
      }
    } catch (RuntimeException | Error failure) {
      batch.forEach(request -> request.reply().completeExceptionally(failure));
      throw failure;
    }
    term.step();
  }

  private void leave(RefusedException cause) {
    Term ended = term;
    term = null;
    if (ended != null) {
      ended.end(cause);
    }
    refuseWaiting(cause);
  }

  private void refuseWaiting(RefusedException cause) {
    for (Request<?> request = requests.poll(); request != null; request = requests.poll()) {
      request.reply().completeExceptionally(cause);
    }
  }

  private RefusedException inactive() {
    return new RefusedException(
        Reason.NOT_PRIMARY, services.board() + " is not the active CNMS; ask the board that is");
  }
}
