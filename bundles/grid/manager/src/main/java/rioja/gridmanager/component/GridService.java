package rioja.gridmanager.component;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.access.Caller;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.store.Mirror;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.Grid;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.ResourceTree;
import rioja.gridmanager.Dispatcher;
import rioja.gridmanager.Treaty;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The one thread that owns the dispatcher, while this board is the active CNMS. */
final class GridService implements Grid, Responder, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GridService.class);
  private static final int MOST_REQUESTS = 1024;

  private record Request<T>(
      CompletableFuture<T> reply, BiConsumer<Dispatcher, CompletableFuture<T>> work) {
    void serve(Dispatcher dispatcher) {
      try {
        work.accept(dispatcher, reply);
      } catch (RuntimeException | Error failure) {
        reply.completeExceptionally(failure);
      }
    }
  }

  private record Term(CnmsRole.Voice voice, Mirror mirror, Dispatcher dispatcher) {}

  private final CnmsRole role;
  private final BoardName board;
  private final BoardSurroundings surroundings;
  private final Semaphore wakeUps = new Semaphore(0);
  private final BlockingQueue<Request<?>> requests = new LinkedBlockingQueue<>(MOST_REQUESTS);
  private final Thread thread = new Thread(this::run, "rioja-grid");
  private volatile boolean closed;
  private @Nullable Term term;
  private String lastFailure = "";

  GridService(CnmsRole role, BoardSurroundings.Required services) {
    this.role = role;
    board = services.board().name();
    surroundings = new BoardSurroundings(services, wakeUps::release);
  }

  BoardSurroundings surroundings() {
    return surroundings;
  }

  void start() {
    thread.start();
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

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        new Handler<>(Treaty.OFFER, (caller, greeting) -> ask(grid -> grid.offer(greeting))),
        new Handler<>(Treaty.SHARE, (caller, commission) -> ask(grid -> grid.attend(commission))));
  }

  @Override
  public CompletableFuture<AgentInfo> publish(byte[] jar) {
    return ask(grid -> grid.publish(jar));
  }

  @Override
  public CompletableFuture<List<AgentInfo>> agents() {
    return ask(Dispatcher::agents);
  }

  @Override
  public CompletableFuture<JobView> submit(JobRequest request, Caller caller) {
    return request((grid, reply) -> grid.submit(request, caller, reply));
  }

  @Override
  public CompletableFuture<List<JobView>> jobs(Caller caller) {
    return ask(grid -> grid.jobs(caller));
  }

  @Override
  public CompletableFuture<JobView> job(JobId id, Caller caller) {
    return ask(grid -> grid.job(id, caller));
  }

  @Override
  public CompletableFuture<JobView> await(JobId id, Caller caller, Duration patience) {
    return request((grid, reply) -> grid.await(id, caller, patience, reply));
  }

  @Override
  public CompletableFuture<JobView> cancel(JobId id, Caller caller) {
    return ask(grid -> grid.cancel(id, caller));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The inner future is composed.
  public CompletableFuture<String> result(JobId id, Caller caller, boolean partial) {
    return ask(grid -> grid.result(id, caller, partial)).thenCompose(Function.identity());
  }

  @Override
  public CompletableFuture<ResourceTree> resources() {
    return ask(Dispatcher::resources);
  }

  @Override
  public CompletableFuture<Void> drain(BoardName agency) {
    return request((grid, reply) -> grid.drain(agency, reply));
  }

  @Override
  public CompletableFuture<Void> resume(BoardName agency) {
    return tell(grid -> grid.resume(agency));
  }

  @Override
  public CompletableFuture<Void> forget(BoardName agency) {
    return tell(grid -> grid.forget(agency));
  }

  private CompletableFuture<Void> tell(Consumer<Dispatcher> order) {
    return request(
        (grid, reply) -> {
          order.accept(grid);
          reply.complete(null);
        });
  }

  private <T> CompletableFuture<T> ask(Function<Dispatcher, T> question) {
    return request((grid, reply) -> reply.complete(question.apply(grid)));
  }

  private <T> CompletableFuture<T> request(BiConsumer<Dispatcher, CompletableFuture<T>> work) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    if (!requests.offer(new Request<>(reply, work))) {
      reply.completeExceptionally(
          new RefusedException(Reason.UNAVAILABLE, "the grid's manager is too busy; try again"));
    }
    if (closed) {
      reply.completeExceptionally(inactive());
    }
    wakeUps.release();
    return reply;
  }

  private void run() {
    try {
      while (!closed) {
        round();
        if (wakeUps.tryAcquire(Dispatcher.STEP_MILLIS, TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    } finally {
      leave();
      take().forEach(request -> request.reply().completeExceptionally(inactive()));
    }
  }

  private void round() {
    Optional<CnmsRole.Voice> voice = role.voice();
    if (term != null && !voice.equals(Optional.of(term.voice()))) {
      leave();
    }
    if (voice.isEmpty()) {
      take().forEach(request -> request.reply().completeExceptionally(inactive()));
      return;
    }
    try {
      Dispatcher dispatcher = (term == null ? begin(voice.get()) : term).dispatcher();
      take().forEach(request -> request.serve(dispatcher));
      dispatcher.step();
    } catch (RefusedException passing) {
      LOG.debug("The grid's manager waits", passing);
    } catch (RuntimeException | Error failure) {
      if (!failure.toString().equals(lastFailure)) {
        lastFailure = failure.toString();
        LOG.error("The grid's manager starts again from its records", failure);
      }
      leave();
    }
  }

  private Term begin(CnmsRole.Voice voice) {
    Mirror mirror = surroundings.store().follow(Keys.LIVE, wakeUps::release);
    term = new Term(voice, mirror, new Dispatcher(voice, mirror, surroundings));
    return term;
  }

  private void leave() {
    if (term != null) {
      term.dispatcher().retire(inactive());
      term.mirror().close();
      term = null;
    }
  }

  /** Only those that wait now, so that a flood cannot keep the jobs from being served. */
  private List<Request<?>> take() {
    List<Request<?>> batch = new ArrayList<>();
    requests.drainTo(batch);
    return batch;
  }

  private RefusedException inactive() {
    return new RefusedException(
        Reason.NOT_PRIMARY, board + " is not the active CNMS; ask the board that is");
  }
}
