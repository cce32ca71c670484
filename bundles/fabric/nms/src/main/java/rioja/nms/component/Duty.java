package rioja.nms.component;

import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.Tenure;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.network.Overlay;
import rioja.launcher.api.Pulse;
import rioja.nms.Manager;
import rioja.nms.Meter;
import rioja.nms.Orders;
import rioja.nms.Pace;
import rioja.nms.survey.Template;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.Subscription;

/** The thread that owns the manager: one manager for each tenure, and none on a standby. */
final class Duty {
  private static final Logger LOG = LoggerFactory.getLogger(Duty.class);
  private static final int REQUESTS_QUEUED = 256;
  private static final int PORT_WRITES_QUEUED = 256;
  private static final long STANDBY_NAP_MILLIS = 60_000;
  private static final long STARTING_NAP_MILLIS = 100;
  private static final long AFTER_FAULT_MILLIS = 1000;
  private static final long DECISION_SECONDS = 2;

  private record Request<T>(
      BiConsumer<Manager, CompletableFuture<T>> work, CompletableFuture<T> reply) {
    void serve(@Nullable Manager manager) {
      try {
        if (manager == null) {
          reply.completeExceptionally(notPrimary());
        } else if (!reply.isDone()) {
          work.accept(manager, reply);
        }
      } catch (TenureEndedException deposed) {
        reply.completeExceptionally(notPrimary());
      } catch (RuntimeException failure) {
        reply.completeExceptionally(failure);
      } catch (Error fault) {
        reply.completeExceptionally(failed(fault));
        throw fault;
      }
    }
  }

  private record Shift(Tenure tenure, Manager manager, Subscription events) {}

  private final Services services;
  private final Pace pace;
  private final Meter meter;
  private final Thread thread = new Thread(this::run, "rioja-nms");
  private final Semaphore wakeUps = new Semaphore(0);
  private final Queue<Request<?>> requests = new ArrayBlockingQueue<>(REQUESTS_QUEUED);
  private final Queue<MportEvent.PortWrite> portWrites =
      new ArrayBlockingQueue<>(PORT_WRITES_QUEUED);
  private final AtomicBoolean sweepWanted = new AtomicBoolean();
  private final AtomicBoolean toolsAreNew = new AtomicBoolean();
  private final Pulse.Promise pulse = new Pulse.Promise();
  private volatile boolean stopping;
  private volatile @Nullable Shift shift;
  private volatile Optional<String> stall = Optional.empty();
  private @Nullable AppliedSite ordered;
  private @Nullable Orders orders;
  private @Nullable Rehearsal rehearsal;
  private String lastFault = "";

  Duty(Services services, Pace pace, Meter meter) {
    this.services = services;
    this.pace = pace;
    this.meter = meter;
  }

  void start() {
    thread.start();
  }

  /**
   * Lets the round under way finish, so that no repair is left half done, and its view reach etcd,
   * since the next manager may be the other board's.
   */
  void stop() throws InterruptedException {
    boolean led = leading();
    stopping = true;
    wake();
    thread.join();
    if (led) {
      services.awaitRecords();
    }
  }

  /** Holds the manager between two rounds, with its view stored, until a switchover is decided. */
  CompletableFuture<Void> windUp(CompletableFuture<?> decided) {
    if (!leading()) {
      return CompletableFuture.completedFuture(null);
    }
    return request(
        (manager, reply) -> {
          services.awaitRecords();
          reply.complete(null);
          decided.copy().completeOnTimeout(null, DECISION_SECONDS, TimeUnit.SECONDS).join();
        });
  }

  boolean leading() {
    return shift != null;
  }

  Optional<String> stall() {
    return stall;
  }

  Pulse pulse() {
    return pulse;
  }

  void wake() {
    wakeUps.release();
  }

  void toolsChanged() {
    toolsAreNew.set(true);
    sweepWanted.set(true);
    wake();
  }

  <T> CompletableFuture<T> request(BiConsumer<Manager, CompletableFuture<T>> work) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    if (!requests.offer(new Request<>(work, reply))) {
      reply.completeExceptionally(
          new RefusedException(Reason.UNAVAILABLE, "the manager has too many requests waiting"));
    }
    if (stopping) {
      reply.completeExceptionally(beingReplaced());
    }
    wake();
    return reply;
  }

  private void run() {
    try {
      while (!stopping) {
        long idleMillis = workSafely();
        pulse.nextWithin(idleMillis);
        if (wakeUps.tryAcquire(idleMillis, TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
        pulse.nextWithin(0);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } finally {
      stopping = true;
      endShift(beingReplaced());
      requests.forEach(request -> request.reply().completeExceptionally(beingReplaced()));
    }
  }

  /** A fault in a driver or an engine must not end the thread: a fresh manager starts over. */
  private long workSafely() {
    try {
      return work();
    } catch (TenureEndedException deposed) {
      standDown();
      return AFTER_FAULT_MILLIS;
    } catch (RuntimeException | Error fault) {
      if (!fault.toString().equals(lastFault)) {
        lastFault = fault.toString();
        LOG.error("the manager failed, and starts again", fault);
      }
      endShift(failed(fault));
      stall = Optional.of("the manager failed: " + fault);
      for (int n = requests.size(); n > 0; n--) {
        requests.remove().reply().completeExceptionally(failed(fault));
      }
      services.failed(fault);
      return AFTER_FAULT_MILLIS;
    }
  }

  /** Does what is due, and gives the time until more is. */
  private long work() {
    services.catchUp();
    Overlay overlay = services.overlay().orElse(null);
    if (overlay == null) {
      // Requests wait too, since this board may well be the primary.
      return STARTING_NAP_MILLIS;
    }
    Manager manager = managerOnDuty(overlay);
    serveRequests(manager);
    if (manager == null) {
      services.recovered();
      rehearse();
      return STANDBY_NAP_MILLIS;
    }
    for (int n = portWrites.size(); n > 0; n--) {
      manager.hint(portWrites.remove());
    }
    if (sweepWanted.getAndSet(false)) {
      manager.sweepNow();
    }
    long dueMillis = manager.step();
    stall = manager.stall();
    return dueMillis - services.nowMillis();
  }

  /** A switch's report waits for one request at most, so that no queue of them delays a repair. */
  private void serveRequests(@Nullable Manager manager) {
    for (int n = requests.size(); n > 0; n--) {
      requests.remove().serve(manager);
      if (!portWrites.isEmpty()) {
        wake();
        return;
      }
    }
  }

  /** Starts afresh when a driver or an engine changes, since that brings new code. */
  private void rehearse() {
    if (toolsAreNew.getAndSet(false)) {
      rehearsal = null;
    }
    boolean following = services.role.get().map(role -> role.state().primary()).isPresent();
    if (following && orders != null) {
      if (rehearsal == null) {
        rehearsal = new Rehearsal(orders, services.drivers(), services.engine(), this::hasRealWork);
      }
      try {
        rehearsal.play();
      } catch (RuntimeException | Error fault) {
        LOG.warn("the rehearsal failed, so a takeover will be slower", fault);
      }
    }
  }

  /** A rehearsal asks this as it goes, which counts as progress for the watchdog. */
  private boolean hasRealWork() {
    pulse.nextWithin(0);
    return wakeUps.availablePermits() > 0;
  }

  private @Nullable Manager managerOnDuty(Overlay overlay) {
    Optional<ChassisRole> role = services.role.get();
    Tenure tenure = role.flatMap(ChassisRole::tenure).orElse(null);
    role.ifPresent(this::readOrders);
    Shift current = shift;
    if (tenure == null || orders == null) {
      standDown();
      return null;
    }
    if (current != null && !current.tenure().equals(tenure)) {
      standDown();
    }
    Shift active = Objects.requireNonNullElseGet(shift, () -> beginShift(tenure));
    active.manager().obey(orders);
    active.manager().obey(overlay);
    return active.manager();
  }

  /** Keeps the last orders while the registry is being replaced. */
  private void readOrders(ChassisRole role) {
    SiteRegistry registry = services.registry.get().orElse(null);
    AppliedSite applied = registry == null ? null : registry.current().orElse(null);
    if (registry == null || applied == null) {
      return;
    }
    long revision = applied.revision().number();
    // A number does not tell one site from another: each lineage counts from 1.
    Optional<Template> template =
        orders != null && applied.equals(ordered)
            ? Optional.of(orders.template())
            : Template.of(applied.site(), role.state().board());
    orders =
        template.map(each -> new Orders(each, revision, registry.disabledPorts())).orElse(null);
    ordered = applied;
  }

  private Shift beginShift(Tenure tenure) {
    Manager manager =
        new Manager(
            tenure,
            Objects.requireNonNull(orders),
            services.inheritance(tenure),
            pace,
            meter,
            services);
    Shift begun = new Shift(tenure, manager, tenure.mport().listen(this::queue));
    shift = begun;
    rehearsal = null;
    return begun;
  }

  private void queue(MportEvent event) {
    if (event instanceof MportEvent.PortWrite report) {
      if (!portWrites.offer(report)) {
        sweepWanted.set(true);
      }
      wake();
    }
  }

  private void standDown() {
    endShift(notPrimary());
    stall = Optional.empty();
    services.standDown();
  }

  private void endShift(RefusedException cause) {
    Shift ended = shift;
    shift = null;
    if (ended != null) {
      ended.events().close();
      ended.manager().retire(cause);
    }
  }

  private static RefusedException notPrimary() {
    return new RefusedException(Reason.NOT_PRIMARY, "this board is not the primary");
  }

  private static RefusedException failed(Throwable fault) {
    return new RefusedException(Reason.UNAVAILABLE, "the manager failed: " + fault);
  }

  private static RefusedException beingReplaced() {
    return new RefusedException(Reason.UNAVAILABLE, "the manager is being replaced; try again");
  }
}
