package rioja.role;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.RoleState;
import rioja.fabric.DeviceName;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.launcher.api.Pulse;
import rioja.platform.RefusedException;
import rioja.platform.Subscription;

/** The one thread that owns the election. Other threads only hand it work. */
final class ElectionLoop {
  private static final Logger LOG = LoggerFactory.getLogger(ElectionLoop.class);
  private static final int MOST_DOORBELLS = 256;
  private static final int MOST_REQUESTS = 64;
  private static final int SWITCHOVER_SETTLING_TIMES = 8;
  private static final long WIND_UP_SECONDS = 3;

  private record Request(Consumer<Election> action, CompletableFuture<Boolean> done) {}

  private interface Part {
    void run() throws IOException;
  }

  private final DeviceName board;
  private final Timing timing;
  private final Mport mport;
  private final HeartbeatSocket socket;
  private final TermFile termFile;
  private final Bindings bindings;
  private final List<Part> parts;
  private final Thread thread = new Thread(this::run, "rioja-role");
  private final Queue<MportEvent.Doorbell> doorbells = new ArrayBlockingQueue<>(MOST_DOORBELLS);
  private final Queue<Request> requests = new ArrayBlockingQueue<>(MOST_REQUESTS);
  private final AtomicReference<@Nullable SiteRegistry> changedRegistry = new AtomicReference<>();
  private final Pulse.Promise pulse = new Pulse.Promise();
  private volatile boolean admitted = true;
  private volatile boolean stopping;
  private volatile boolean comingBack;
  private volatile boolean peerLacksStore;

  private @Nullable Site site;
  private boolean adoptedAsAdmitted;
  private @Nullable Election election;
  private @Nullable CompletableFuture<RoleState> switchover;
  private long switchoverDeadline;
  private long dueAt;
  private Optional<String> lastFailure = Optional.empty();

  ElectionLoop(
      DeviceName board,
      Timing timing,
      Mport mport,
      HeartbeatSocket socket,
      TermFile termFile,
      Bindings bindings) {
    this.board = board;
    this.timing = timing;
    this.mport = mport;
    this.socket = socket;
    this.termFile = termFile;
    this.bindings = bindings;
    parts =
        List.of(
            this::readSite,
            bindings::readRecords,
            this::listenAndStep,
            this::serveRequests,
            this::finishSwitchover,
            bindings::flush);
  }

  void start() {
    thread.start();
  }

  /**
   * Stops and joins the thread.
   *
   * @param comingBack whether another loop will soon carry on, so that the peer should wait for it
   */
  void stop(boolean comingBack) throws InterruptedException {
    this.comingBack = comingBack;
    stopping = true;
    socket.wake();
    thread.join();
  }

  Pulse pulse() {
    return pulse;
  }

  boolean peerLacksStore() {
    return peerLacksStore;
  }

  void readSiteFrom(SiteRegistry registry) {
    changedRegistry.set(registry);
    socket.wake();
  }

  /** A board that is not admitted takes no part, and touches nothing. */
  void admit(boolean granted) {
    admitted = granted;
    socket.wake();
  }

  /** Completes once the peer has been told. */
  CompletableFuture<Boolean> announcePause(Duration atMost) {
    return submit(current -> current.announcePause(atMost, now()));
  }

  /** A manager that is stuck may be why the role is to move, so it is not waited for long. */
  CompletableFuture<RoleState> switchover() {
    CompletableFuture<Boolean> decided = new CompletableFuture<>();
    CompletableFuture<RoleState> moved = new CompletableFuture<>();
    return bindings
        .windUpManagers(decided)
        .completeOnTimeout(null, WIND_UP_SECONDS, TimeUnit.SECONDS)
        .thenCompose(ready -> submit(current -> beginSwitchover(current, moved)))
        .whenComplete((begun, refusal) -> decided.complete(true))
        .thenCompose(begun -> moved);
  }

  private void beginSwitchover(Election current, CompletableFuture<RoleState> moved) {
    current.switchover(now());
    switchover = moved;
    switchoverDeadline = now() + SWITCHOVER_SETTLING_TIMES * timing.settlingMillis();
  }

  private CompletableFuture<Boolean> submit(Consumer<Election> action) {
    Request request = new Request(action, new CompletableFuture<>());
    if (!requests.offer(request) || (stopping && requests.remove(request))) {
      return CompletableFuture.failedFuture(unavailable("the election is busy or stopping"));
    }
    socket.wake();
    return request.done();
  }

  private void run() {
    try (socket) {
      serve();
    } catch (IOException | RuntimeException | Error failure) {
      LOG.error("The election did not stop cleanly", failure);
    } finally {
      stopping = true;
      election = null;
      peerLacksStore = false;
      serveRequests();
      if (switchover != null) {
        switchover.completeExceptionally(unavailable("the election stopped"));
      }
    }
  }

  private void serve() throws IOException {
    Subscription events = mport.listen(this::arrived);
    boolean left = false;
    try (events) {
      while (!stopping) {
        turn();
        pulse.nextWithin(dueAt - now());
        socket.await(dueAt - now());
      }
      leave();
      left = true;
    } finally {
      if (!left) {
        abandon();
      }
    }
  }

  /** Nothing would end the tenure after this thread, so it ends now, whatever else fails. */
  private void abandon() {
    Election last = election;
    try {
      if (last != null) {
        last.resign("its election has failed", now());
      }
    } catch (RuntimeException | Error failure) {
      LOG.error("The peer was not told that the election has failed", failure);
    } finally {
      bindings.vacate();
      bindings.withdraw(Duration.ZERO);
    }
  }

  private void arrived(MportEvent event) {
    if (event instanceof MportEvent.Doorbell doorbell && doorbells.offer(doorbell)) {
      socket.wake();
    }
  }

  /** A fault in another bundle must not end the heartbeats, so each part is tried by itself. */
  private void turn() {
    dueAt = now() + timing.heartbeatMillis();
    List<Throwable> failures = new ArrayList<>();
    for (Part part : parts) {
      try {
        part.run();
      } catch (IOException
          | RuntimeException
          | LinkageError
          | AssertionError
          | StackOverflowError failure) {
        failures.add(failure);
      }
    }
    Optional<String> cause = failures.stream().findFirst().map(Throwable::toString);
    if (cause.isPresent() && !cause.equals(lastFailure)) {
      LOG.error("A step of the election failed", failures.get(0));
    }
    lastFailure = cause;
    bindings.setFailure(cause);
  }

  private void readSite() {
    SiteRegistry registry = changedRegistry.getAndSet(null);
    Optional<Site> edited =
        Optional.ofNullable(registry).flatMap(SiteRegistry::current).map(AppliedSite::site);
    site = edited.orElse(site);
    if (site != null && (edited.isPresent() || admitted != adoptedAsAdmitted)) {
      adoptedAsAdmitted = admitted;
      adopt(site);
    }
  }

  /** One reading of the clock serves all, so a freeze in between counts as a pause next time. */
  private void listenAndStep() throws IOException {
    Election current = election;
    if (current == null) {
      peerLacksStore = false;
      doorbells.clear();
      socket.drain(heartbeat -> {});
      return;
    }
    long now = now();
    try {
      socket.drain(heartbeat -> current.hear(heartbeat, now));
      for (int waiting = doorbells.size(); waiting > 0; waiting--) {
        current.hear(doorbells.remove(), now);
      }
      dueAt = current.step(now);
    } finally {
      peerLacksStore = current.peerLacksStore();
      // A step that was broken off may have ended the tenure without saying so.
      if (!current.tenure().equals(bindings.tenure())) {
        current.tell();
      }
    }
  }

  private void adopt(Site site) {
    Optional<Chassis> chassis = site.find(board.chassis()).filter(c -> Seat.exists(c, board));
    if (chassis.isEmpty()) {
      retire();
    } else if (!adoptedAsAdmitted) {
      withdraw("it is not in service");
      bindings.setAlarms(List.of());
    } else if (election != null) {
      election.useTemplate(chassis.get());
    } else {
      election = new Election(board, chassis.get(), timing, mport, bindings);
      termFile.takeSuspension().ifPresent(election::resume);
    }
  }

  private void withdraw(String why) {
    if (election != null) {
      election.resign(why, now());
      election = null;
      bindings.vacate();
    }
  }

  private void retire() {
    withdraw("the site no longer names it as a controller");
    String advice =
        "the site does not name %s as a controller; add it to the site, or correct name in"
            + " rioja.board";
    bindings.setAlarms(List.of(new Alarm("not-in-site", board.text(), advice.formatted(board))));
  }

  private void serveRequests() {
    for (Request request = requests.poll(); request != null; request = requests.poll()) {
      try {
        if (election == null) {
          throw new RefusedException(
              RefusedException.Reason.NOT_PRIMARY, board + " takes no part in an election");
        }
        request.action().accept(election);
        request.done().complete(true);
      } catch (RuntimeException failure) {
        request.done().completeExceptionally(failure);
      } catch (Error fault) {
        request.done().completeExceptionally(unavailable("the election failed: " + fault));
        throw fault;
      }
    }
  }

  private void finishSwitchover() {
    RoleState state = bindings.state();
    if (switchover == null || (state.primary() == null && now() < switchoverDeadline)) {
      return;
    }
    if (state.primary() == null || state.leading()) {
      switchover.completeExceptionally(unavailable("the standby did not take the role"));
    } else {
      switchover.complete(state);
    }
    switchover = null;
  }

  private void leave() {
    if (election == null) {
      return;
    }
    if (comingBack) {
      election.suspend(now()).ifPresent(termFile::save);
      bindings.withdraw(Duration.ofMillis(Timing.USUAL_PAUSE_MILLIS));
    } else {
      election.resign("it is shutting down", now());
      bindings.flush();
    }
  }

  private static RefusedException unavailable(String why) {
    return new RefusedException(RefusedException.Reason.UNAVAILABLE, why);
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
