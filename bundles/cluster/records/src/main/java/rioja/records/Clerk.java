package rioja.records;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Health;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.fabric.Term;
import rioja.platform.Board;
import rioja.platform.Subscription;

/**
 * The one thread that keeps this bundle's records in step with the store, and the fence that guards
 * them. It outlasts the Store service, and so do the services that rely on it.
 */
@Component(immediate = true, service = Clerk.class, configurationPid = "rioja.records")
@Designate(ocd = Clerk.Config.class)
public final class Clerk implements AutoCloseable {
  @ObjectClassDefinition(name = "Rioja records")
  @interface Config {
    @AttributeDefinition(description = "The URL at which others reach this board's API.")
    String address() default "";

    @AttributeDefinition(description = "A site file, which is applied if the region has no site.")
    String firstSite() default "";
  }

  private static final Logger LOG = LoggerFactory.getLogger(Clerk.class);

  private final Board board;
  private final Keys keys;
  private final String address;
  private final StoreVigil vigil;
  private final List<Duty> duties = new CopyOnWriteArrayList<>();
  private final Semaphore wakeUps = new Semaphore(0);
  private final AtomicReference<Term> highestTerm = new AtomicReference<>(Term.NONE);
  private final Set<String> logged = new HashSet<>();
  private final PublishedRole role = new PublishedRole();
  private final Thread thread = new Thread(this::run, "rioja-records");

  private Optional<Path> firstSite = Optional.empty();
  private volatile @Nullable Session session;
  private volatile Optional<Alarm> termTrouble = Optional.empty();

  private volatile List<String> endpoints = List.of();

  private CompletableFuture<Void> nextFlush = new CompletableFuture<>();

  @Activate
  public Clerk(@Reference Board board, Config config) {
    this(board, config.address());
    firstSite = Optional.of(config.firstSite()).filter(named -> !named.isEmpty()).map(Path::of);
  }

  public Clerk(Board board, String address) {
    this.board = board;
    this.keys = Keys.of(board.name());
    this.address = address;
    this.vigil = new StoreVigil(board.name(), System.nanoTime());
    thread.start();
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  public synchronized void bindStore(Store store) {
    if (session != null) {
      session.close();
    }
    endpoints = store.health().endpoints();
    session = Session.open(store, keys, this::wake);
    wake();
  }

  public synchronized void unbindStore(Store store) {
    // A replacement is bound before the old service is unbound.
    if (session != null && session.store().equals(store)) {
      session.close();
      session = null;

      wake();
    }
  }

  @Deactivate
  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Session last = session;
    if (last != null) {
      unbindStore(last.store());
    }
    takeFlush().complete(null);
  }

  Optional<Path> firstSite() {
    return firstSite;
  }

  Board board() {
    return board;
  }

  Keys keys() {
    return keys;
  }

  String address() {
    return address;
  }

  Subscription employ(Duty duty) {
    duties.add(duty);
    wake();
    return () -> duties.remove(duty);
  }

  void wake() {
    if (wakeUps.availablePermits() == 0) {
      wakeUps.release();
    }
  }

  void setRole(RoleState next) {
    role.set(next);
    duties.forEach(Duty::roleChanged);
    wake();
  }

  void withdrawRole(Duration grace) {
    role.withdraw(grace, System.nanoTime());
    wake();
  }

  boolean roleLapsed() {
    return role.lapsed();
  }

  boolean leading() {
    RoleState known = role.get();
    return known != null && known.leading();
  }

  /** The highest term ever read, so a restored snapshot does not lower it. */
  Term recordedTerm() {
    return Objects.requireNonNull(highestTerm.get());
  }

  /** Completes after a round that begins later and leaves nothing to write, or fails. */
  synchronized CompletableFuture<Void> flushed() {
    if (session == null
        || session.store().health().state() == Health.State.UNREACHABLE
        || !thread.isAlive()) {
      return CompletableFuture.completedFuture(null);
    }
    wake();
    return nextFlush.copy();
  }

  StoreHealth health() {
    return new StoreHealth(endpoints, vigil.reachable());
  }

  /** For a change that an operator waits for. */
  Session session() {
    Session open = session;
    if (open == null) {
      throw new StoreException(StoreVigil.NO_SERVICE);
    }
    return open;
  }

  /** Records this board's term if it leads and that raises it. Any thread may call this. */
  Standing stand(Store store, Snapshot roles) {
    RoleState now = role.get();
    Term highest = highestTerm.accumulateAndGet(Roster.recordedTerm(roles, keys), Term::max);
    if (now == null || !now.leading() || highest.isAfter(now.term())) {
      return new Standing(now, null);
    }
    Optional<Guard> fence = Roster.fence(roles, keys, now);
    if (fence.isPresent() || !Roster.raises(roles, keys, now.term())) {
      return new Standing(now, fence.orElse(null));
    }
    Write.Put claim = Roster.claim(keys, now);
    // Whether this board or another wrote it, only a fresh read says who holds the record now.
    store.commit(new Transaction(List.of(roles.unchanged(claim.key())), List.of(claim)));
    return stand(store, store.read(claim.key()));
  }

  /** What is wrong with the store, or with any duty's records. */
  List<Alarm> troubles() {
    return Stream.concat(
            Stream.of(vigil.alarm(), termTrouble, role.alarm(board.name()))
                .flatMap(Optional::stream),
            duties.stream().flatMap(duty -> duty.troubles().stream()))
        .toList();
  }

  boolean storeInTrouble() {
    return vigil.alarm().isPresent();
  }

  private synchronized CompletableFuture<Void> takeFlush() {
    CompletableFuture<Void> waiting = nextFlush;
    nextFlush = new CompletableFuture<>();
    return waiting;
  }

  private void run() {
    List<CompletableFuture<Void>> waiting = new ArrayList<>();
    try {
      while (true) {
        if (wakeUps.tryAcquire(1, TimeUnit.SECONDS)) {
          wakeUps.drainPermits();
        }
        CompletableFuture<Void> flush = takeFlush();
        if (role.lapseIfDue(System.nanoTime())) {
          duties.forEach(duty -> attempt(duty::roleChanged));
        }
        if (flush.getNumberOfDependents() > 0) {
          waiting.add(flush);
        }
        AtomicBoolean finished = new AtomicBoolean();
        attempt(() -> finished.set(round()));
        duties.forEach(duty -> attempt(duty::roundEnded));
        if (finished.get()) {
          waiting.forEach(each -> each.complete(null));
          waiting.clear();
        }
      }
    } catch (InterruptedException stopped) {
      waiting.forEach(each -> each.complete(null));
    }
  }

  /** Returns false if another round could soon get further. */
  private boolean round() {
    Session open = session;
    if (open == null) {
      vigil.noService(System.nanoTime());
      return true;
    }
    List<Boolean> finished = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    attempt(
            () -> {
              Snapshot roles = open.roles().current();
              Standing standing = stand(open.store(), roles);
              termTrouble = Roster.termTrouble(roles, keys, standing.role());
              for (Duty duty : duties) {
                attempt(() -> finished.add(duty.sync(open, standing))).ifPresent(failures::add);
              }
            })
        .ifPresent(failures::add);
    if (failures.isEmpty() && open.lease().id().isEmpty()) {
      vigil.round(
          open.store().health(), true, Optional.of("no lease is granted"), System.nanoTime());
      return vigil.alarm().isPresent();
    }
    vigil.round(
        open.store().health(),
        !finished.isEmpty(),
        failures.stream().findFirst(),
        System.nanoTime());
    return !failures.isEmpty() || !finished.contains(false);
  }

  /** Returns why the work failed, if it did. */
  private Optional<String> attempt(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (StoreException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      // A call that is under way when the store is replaced may find its classes gone.
      if (logged.add(e.getClass().getName())) {
        LOG.error("Records could not be kept", e);
      }
      return Optional.of(e.toString());
    }
  }
}
