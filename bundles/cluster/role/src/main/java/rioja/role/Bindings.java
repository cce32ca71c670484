package rioja.role;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.role.Incumbent;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.platform.Subscription;

/**
 * The election's surroundings on a real board. Services come and go on any thread; each that comes
 * is told what it missed, and what the last one said holds while there is none.
 */
final class Bindings implements Surroundings {
  private static final Logger LOG = LoggerFactory.getLogger(Bindings.class);
  private static final String SOURCE = "role";
  private static final String FAILURE_SOURCE = "role-thread";
  private static final int MOST_WAITING_EVENTS = 64;

  private record Role(RoleState state, Optional<Tenure> tenure) {}

  private record Entry(String kind, String subject, String message) {}

  final List<SwitchDriver> drivers = new CopyOnWriteArrayList<>();
  final AtomicReference<@Nullable ChassisRecords> records = new AtomicReference<>();
  final AtomicReference<@Nullable Journal> journal = new AtomicReference<>();

  private final HeartbeatSocket socket;
  private final TermFile termFile;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Set<Incumbent> managers = ConcurrentHashMap.newKeySet();
  private final Deque<Entry> waitingEvents = new ArrayDeque<>();
  private volatile Role role;
  private boolean roleKnown;
  private List<Alarm> alarms = List.of();
  private List<Alarm> failure = List.of();
  private Term recordedTerm = Term.NONE;
  private boolean storeReachable;
  private @Nullable ChassisRecords toldRecords;
  private @Nullable Journal toldJournal;

  Bindings(RoleState initial, HeartbeatSocket socket, TermFile termFile) {
    this.role = new Role(initial, Optional.empty());
    this.socket = socket;
    this.termFile = termFile;
  }

  RoleState state() {
    return role.state();
  }

  Optional<Tenure> tenure() {
    return role.tenure();
  }

  Subscription onChange(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  Subscription enlistManager(Incumbent manager) {
    managers.add(manager);
    return () -> managers.remove(manager);
  }

  /** Completes once every manager has wound up, or has failed to. */
  CompletableFuture<Void> windUpManagers(CompletableFuture<?> decided) {
    return CompletableFuture.allOf(
            managers.stream()
                .map(manager -> manager.windUp(decided))
                .toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null);
  }

  /** Takes why the election's last turn failed, or nothing if it did not. */
  void setFailure(Optional<String> cause) {
    String board = state().board().text();
    List<Alarm> next =
        cause.stream()
            .map(text -> new Alarm("election-failed", board, text + "; see the board's log"))
            .toList();
    if (!next.equals(failure)) {
      failure = next;
      toldJournal = null;
    }
  }

  /** Claims no role from now on. */
  void vacate() {
    RoleState last = state();
    changed(new RoleState(last.chassis(), last.board(), last.term(), null, null), Optional.empty());
  }

  /** Has the records drop the role, unless another election publishes one in time. */
  void withdraw(Duration grace) {
    ChassisRecords current = records.get();
    if (current != null) {
      current.withdrawRole(grace);
    }
  }

  /** Reads what etcd last showed. */
  void readRecords() {
    ChassisRecords current = records.get();
    if (current != null) {
      recordedTerm = current.recordedTerm();
      storeReachable = current.health().reachable();
    }
  }

  /** Tells the records and the journal whatever they have not been told. */
  void flush() {
    flush(role.state());
  }

  private void flush(RoleState state) {
    ChassisRecords currentRecords = records.get();
    if (roleKnown && currentRecords != null && !currentRecords.equals(toldRecords)) {
      currentRecords.publish(state);
    }
    toldRecords = currentRecords;
    Journal currentJournal = journal.get();
    if (currentJournal != null) {
      for (Entry entry = waitingEvents.poll(); entry != null; entry = waitingEvents.poll()) {
        currentJournal.record(entry.kind(), entry.subject(), entry.message());
      }
      if (!currentJournal.equals(toldJournal)) {
        currentJournal.setAlarms(SOURCE, alarms);
        currentJournal.setAlarms(FAILURE_SOURCE, failure);
      }
    }
    toldJournal = currentJournal;
  }

  @Override
  public Collection<SwitchDriver> drivers() {
    return drivers;
  }

  @Override
  public void send(Heartbeat heartbeat) {
    socket.send(heartbeat);
  }

  @Override
  public Term savedTerm() {
    return termFile.term();
  }

  @Override
  public void saveTerm(Term term) {
    termFile.save(term);
  }

  @Override
  public Optional<Place> savedPlace() {
    return termFile.place();
  }

  @Override
  public void savePlace(Place place) {
    termFile.save(place);
  }

  @Override
  public Term recordedTerm() {
    return recordedTerm;
  }

  @Override
  public boolean storeReachable() {
    return storeReachable;
  }

  @Override
  public boolean managerPresent() {
    return !managers.isEmpty();
  }

  @Override
  public void record(String kind, String subject, String message) {
    LOG.info("{}", message);
    if (waitingEvents.size() == MOST_WAITING_EVENTS) {
      waitingEvents.remove();
    }
    waitingEvents.add(new Entry(kind, subject, message));
  }

  @Override
  public void setAlarms(List<Alarm> current) {
    if (current.equals(alarms)) {
      return;
    }
    current.stream().filter(a -> !alarms.contains(a)).forEach(a -> LOG.warn("{}", a.message()));
    alarms = current;
    toldJournal = null;
  }

  /** The records hear first: they fetch the last view, and take the next, only for a primary. */
  @Override
  public void changed(RoleState state, Optional<Tenure> tenure) {
    roleKnown = true;
    toldRecords = null;
    try {
      flush(state);
    } finally {
      role = new Role(state, tenure);
      listeners.forEach(Runnable::run);
    }
  }
}
