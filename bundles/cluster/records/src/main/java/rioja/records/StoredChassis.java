package rioja.records;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Transaction;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.platform.Subscription;

/** Publishes this board's role and view, and follows the other board's. */
@Component(immediate = true, service = ChassisRecords.class)
public final class StoredChassis implements ChassisRecords, Duty, AutoCloseable {
  /** All that listeners hear of. */
  private record Shown(
      Optional<ChassisView> view, Term term, List<ChassisStatus> region, StoreHealth health) {}

  private final Clerk clerk;
  private final ViewRecords views;
  private final KeptView kept;
  private final Listeners<ChassisRecords> listeners = new Listeners<>();
  private final Subscription employment;

  private volatile @Nullable ChassisView published;
  private volatile @Nullable ChassisView followed;
  private volatile List<ChassisStatus> region = List.of();
  private volatile Optional<Guard> fence = Optional.empty();

  // The clerk's own, so that an idle round encodes and decodes nothing.
  private @Nullable Snapshot rolesRead;
  private @Nullable Snapshot viewRead;
  private List<Record> viewCompared = List.of();
  private Term writtenTerm = Term.NONE;
  private Term inheritedTerm = Term.NONE;
  private @Nullable Shown shown;

  @Activate
  public StoredChassis(@Reference Clerk clerk, BundleContext context) {
    this(clerk, context.getProperty(Constants.FRAMEWORK_UUID));
  }

  /** {@code launch} tells this run of the board's process from every other. */
  public StoredChassis(Clerk clerk, String launch) {
    this.clerk = clerk;
    this.kept = new KeptView(clerk.board(), launch);
    this.published = kept.take().orElse(null);
    this.views = new ViewRecords(clerk.keys().view());
    this.employment = clerk.employ(this);
  }

  @Deactivate
  @Override
  public void close() {
    employment.close();
    latest().filter(view -> view.equals(published)).ifPresent(kept::keep);
  }

  @Override
  public void publish(RoleState role) {
    clerk.setRole(role);
  }

  @Override
  public void withdrawRole(Duration grace) {
    clerk.withdrawRole(grace);
  }

  @Override
  public void publish(ChassisView view) {
    published = view;
    clerk.wake();
  }

  @Override
  public CompletableFuture<Void> flushed() {
    return clerk.flushed();
  }

  @Override
  public Optional<ChassisView> latest() {
    ChassisView own = published;
    ChassisView other = followed;
    boolean superseded = own == null || (other != null && other.term().isAfter(own.term()));
    return Optional.ofNullable(superseded ? other : own);
  }

  @Override
  public Term recordedTerm() {
    return clerk.recordedTerm();
  }

  @Override
  public Optional<Guard> fence() {
    return fence;
  }

  @Override
  public List<ChassisStatus> region() {
    return region;
  }

  @Override
  public StoreHealth health() {
    return clerk.health();
  }

  @Override
  public Subscription onChange(Runnable listener) {
    return listeners.add(any -> listener.run());
  }

  @Override
  public boolean sync(Session session, Standing standing) {
    fence = standing.guards().stream().findFirst();
    boolean placed =
        standing.role() == null ? vacate(session) : standing.deposed() || place(session, standing);
    Snapshot roles = session.roles().current();
    if (!roles.equals(rolesRead)) {
      region = Roster.region(roles);
      rolesRead = roles;
    }
    ChassisView own = published;
    RoleState role = standing.role();
    if (!standing.primary() || role == null) {
      follow(session.view().current());
    } else if (own != null && own.term().equals(role.term())) {
      return write(session, standing, own) && placed;
    } else if (!role.term().equals(inheritedTerm)) {
      // The predecessor can write no more, but the copy may still lack its last view.
      follow(session.store().read(clerk.keys().view()));
      inheritedTerm = role.term();
    }
    return placed;
  }

  @Override
  public void roundEnded() {
    Shown now = new Shown(latest(), recordedTerm(), region, health());
    if (!now.equals(shown)) {
      shown = now;
      listeners.tell(this);
    }
  }

  private boolean place(Session session, Standing standing) {
    Keys keys = clerk.keys();
    Snapshot roles = session.roles().current();
    Snapshot box = session.box().current();
    Optional<Roster.Presence> place = Roster.place(roles, box, keys, standing);
    Optional<LeaseId> lease = session.lease().id();
    if (place.isEmpty() || lease.isEmpty()) {
      return place.isEmpty();
    }
    List<Guard> guards = new ArrayList<>(standing.guards());
    guards.add(roles.unchanged(keys.presence()));
    guards.add(box.unchanged(keys.box() + place.get().rank()));
    return session.commit(
        Transaction.split(
            guards, Roster.move(roles, box, keys, place.get(), clerk.address(), lease.get())));
  }

  private boolean vacate(Session session) {
    if (!clerk.roleLapsed()) {
      return true;
    }
    Snapshot roles = session.roles().current();
    List<KeyValue> own = Roster.ownEntries(roles, session.box().current(), clerk.keys());
    return session.commit(
        Transaction.split(
            List.of(roles.unchanged(clerk.keys().presence())), Difference.between(own, List.of())));
  }

  private boolean write(Session session, Standing standing, ChassisView view) {
    Snapshot stored = session.view().current();
    if (viewCompared.equals(List.of(stored, view))) {
      return true;
    }
    // A copy that still lacks the predecessor's last writes would give the wrong difference.
    boolean firstOfTerm = !view.term().equals(writtenTerm);
    Snapshot base = firstOfTerm ? session.store().read(clerk.keys().view()) : stored;
    writtenTerm = Term.NONE;
    List<Transaction> update = views.update(base, view, standing.guards());
    if (!session.commit(update)) {
      return false;
    }
    writtenTerm = view.term();
    viewCompared = update.isEmpty() ? List.of(stored, view) : List.of();
    return true;
  }

  private void follow(Snapshot stored) {
    if (!stored.equals(viewRead)) {
      views.read(stored).ifPresent(whole -> followed = whole);
      viewRead = stored;
    }
  }
}
