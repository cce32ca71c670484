package rioja.nms.component;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.Tenure;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.FabricException;
import rioja.fabric.network.Overlay;
import rioja.fabric.network.OverlaySource;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RoutingEngine;
import rioja.nms.Surroundings;
import rioja.nms.report.Happening;
import rioja.platform.Board;
import rioja.platform.RefusedException;

/**
 * The board's services as a manager's surroundings. What the manager reports while the records are
 * being replaced is held here, and handed to their successor.
 */
final class Services implements Surroundings {
  private static final Logger LOG = LoggerFactory.getLogger(Services.class);
  private static final int EVENTS_HELD = 1000;
  private static final long CONFIRMATION_MILLIS = 500;
  private static final long STORING_MILLIS = 2000;
  private static final long NETWORKS_MILLIS = 3000;

  /** The manager's own failure is the board's alarm, and says nothing about the fabric's. */
  private static final String FAILURE_SOURCE = "nms-thread";

  final List<SwitchDriver> drivers = new CopyOnWriteArrayList<>();
  final List<RoutingEngine> engines = new CopyOnWriteArrayList<>();
  final Binding<ChassisRole> role = new Binding<>();
  final Binding<SiteRegistry> registry = new Binding<>();
  final Binding<ChassisRecords> records = new Binding<>();
  final Binding<RegionRecords> region = new Binding<>();
  final Binding<Journal> journal = new Binding<>();
  final Binding<OverlaySource> networks = new Binding<>();
  final Binding<Board> board = new Binding<>();
  final KeptOverlay kept = new KeptOverlay(board);

  private final String engineName;
  private final long startedMillis = nowMillis();
  private Optional<Overlay> overlay = Optional.empty();
  private final Deque<Happening> unrecorded = new ArrayDeque<>();
  private volatile @Nullable ChassisView view;

  /** Outlasts the tenure: the records may have been away, and the same term may resume. */
  private @Nullable ChassisView reported;

  private @Nullable List<Alarm> alarms;
  private List<Alarm> failure = List.of();
  private @Nullable ChassisRecords toldView;
  private @Nullable Journal toldAlarms;

  Services(String engineName) {
    this.engineName = engineName;
  }

  /** This board's own view while it leads and has one, or else the one that it follows. */
  Optional<ChassisView> latestView(boolean leading) {
    Optional<ChassisView> own = Optional.ofNullable(view).filter(each -> leading);
    return own.or(() -> records.get().flatMap(ChassisRecords::latest));
  }

  /**
   * What the networks need, or last needed. A manager that began without it would take their
   * entries out, so it waits briefly for their bundle, and then goes by its own copy.
   *
   * @throws RefusedException if it has waited, and has neither that bundle nor a copy
   */
  Optional<Overlay> overlay() {
    Optional<Overlay> told = networks.get().flatMap(OverlaySource::overlay);
    if (told.isPresent() && !told.equals(overlay)) {
      overlay = told;
      kept.keep(told.get());
    }
    if (overlay.isEmpty() && nowMillis() - startedMillis >= NETWORKS_MILLIS) {
      overlay = kept.load();
      if (overlay.isEmpty() && networks.get().isEmpty()) {
        throw new RefusedException(
            RefusedException.Reason.UNAVAILABLE,
            "it does not know the logical networks; start the bundles rioja.networks and rioja.store");
      }
    }
    return overlay;
  }

  CompletableFuture<Void> flushed() {
    return records
        .get()
        .map(ChassisRecords::flushed)
        .orElse(CompletableFuture.completedFuture(null));
  }

  /** Waits briefly until the records agree with etcd, unless that does not answer. */
  void awaitRecords() {
    records
        .get()
        .filter(current -> current.health().reachable())
        .map(ChassisRecords::flushed)
        .ifPresent(
            flushed ->
                flushed.completeOnTimeout(null, STORING_MILLIS, TimeUnit.MILLISECONDS).join());
  }

  /**
   * The view that a new manager compares the fabric with. A takeover by force does not wait for the
   * predecessor's last one, since the fabric is unmanaged meanwhile.
   */
  Optional<ChassisView> inheritance(Tenure tenure) {
    if (reported != null && reported.term().equals(tenure.term())) {
      return Optional.of(reported);
    }
    boolean own = latestView(true).filter(last -> last.term().equals(tenure.term())).isPresent();
    if (!own && !tenure.peerFenced()) {
      awaitRecords();
    }
    return latestView(true);
  }

  /** What etcd holds now. This waits for it, so the manager's thread must not ask. */
  Optional<ChassisView> storedView(ChassisName chassis) {
    return region
        .get()
        .flatMap(
            views -> {
              try (RegionRecords.ViewFeed feed = views.follow(chassis, () -> {})) {
                return feed.fresh();
              }
            });
  }

  /** Forgets what this board said as primary. The fabric's alarms stand for the next manager. */
  void standDown() {
    view = null;
    alarms = null;
    journal.get().ifPresent(Journal::managerLeft);
  }

  /** Raises an alarm, which lasts until a manager reports or {@link #recovered} is called. */
  void failed(Throwable fault) {
    failure = List.of(new Alarm("manager-failed", "nms", fault + "; see the board's log"));
    toldAlarms = null;
    tellJournal();
  }

  void recovered() {
    if (!failure.isEmpty()) {
      failure = List.of();
      toldAlarms = null;
      tellJournal();
    }
  }

  /** Tells the records whatever they have not heard. */
  void catchUp() {
    ChassisRecords currentRecords = records.get().orElse(null);
    if (currentRecords != null && view != null && !currentRecords.equals(toldView)) {
      currentRecords.publish(view);
    }
    toldView = currentRecords;
    tellJournal();
  }

  /** Returns once no event is on its way to this journal, which would drop it after closing. */
  synchronized void unbindJournal(Journal leaving) {
    journal.unbind(leaving);
  }

  private synchronized void tellJournal() {
    Journal currentJournal = journal.get().orElse(null);
    if (currentJournal != null) {
      for (Happening next = unrecorded.poll(); next != null; next = unrecorded.poll()) {
        currentJournal.record(next.kind(), next.subject(), next.message());
      }
      if (!currentJournal.equals(toldAlarms)) {
        currentJournal.setAlarms(FAILURE_SOURCE, failure);
        if (alarms != null) {
          currentJournal.setAlarms(Journal.MANAGER, alarms);
        }
      }
    }
    toldAlarms = currentJournal;
  }

  @Override
  public Collection<SwitchDriver> drivers() {
    return List.copyOf(drivers);
  }

  @Override
  public Optional<RoutingEngine> engine() {
    return engines.stream().filter(engine -> engine.name().equals(engineName)).findFirst();
  }

  @Override
  public boolean confirmsCharter(ChassisView inherited, Term term) {
    ChassisRecords current = records.get().filter(each -> each.health().reachable()).orElse(null);
    return current != null
        && current
            .flushed()
            .thenApplyAsync(
                flushed ->
                    current.recordedTerm().equals(term)
                        && storedView(inherited.chassis())
                            .filter(
                                stored ->
                                    stored
                                        .bridging()
                                        .charter()
                                        .equals(inherited.bridging().charter()))
                            .isPresent())
            .exceptionally(failure -> false)
            .completeOnTimeout(false, CONFIRMATION_MILLIS, TimeUnit.MILLISECONDS)
            .join();
  }

  @Override
  public long nowMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  @Override
  public void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new FabricException("interrupted while withdrawn routes drained");
    }
  }

  @Override
  public void publish(ChassisView next) {
    view = next;
    reported = next;
    toldView = null;
    catchUp();
  }

  @Override
  public void record(Happening happening) {
    LOG.info("{} {}: {}", happening.kind(), happening.subject(), happening.message());
    if (unrecorded.size() == EVENTS_HELD) {
      unrecorded.remove();
    }
    unrecorded.add(happening);
    catchUp();
  }

  @Override
  public void setAlarms(List<Alarm> current) {
    alarms = current;
    failure = List.of();
    toldAlarms = null;
    catchUp();
  }
}
