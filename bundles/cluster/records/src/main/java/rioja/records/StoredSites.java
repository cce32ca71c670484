package rioja.records;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Revision;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.fabric.PortRef;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.Subscription;

/** The region's site and disabled ports. A change runs on its caller's thread, one at a time. */
@Component(immediate = true, service = SiteRegistry.class)
public final class StoredSites implements SiteRegistry, Duty, AutoCloseable {
  private static final int ATTEMPTS = 4;
  private static final long QUEUE_SECONDS = 20;
  private static final String UNREADABLE =
      Keys.SITE
          + " is damaged or in a newer format; upgrade this board, or delete the key so that the"
          + " primary puts its own copy back";

  private final Clerk clerk;
  private final Listeners<SiteRegistry> listeners = new Listeners<>();
  private final Lock turn = new ReentrantLock(true);
  private final SiteCopy copy;
  private final Optional<FirstSite> firstSite;
  private final Subscription employment;
  private volatile boolean unreadable;
  private volatile Optional<Alarm> badFirstSite = Optional.empty();

  @Activate
  public StoredSites(@Reference Clerk clerk) {
    this.clerk = clerk;
    this.copy = new SiteCopy(clerk.board(), () -> listeners.tell(this));
    this.firstSite =
        clerk.firstSite().map(file -> new FirstSite(file, (name, text) -> apply(name, text, 0)));
    this.employment = clerk.employ(this);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  public void bindReader(SiteReader reader) {
    turn.lock();
    try {
      copy.useReader(reader);
    } finally {
      turn.unlock();
    }
    clerk.wake();
  }

  public void unbindReader(SiteReader reader) {
    copy.dropReader(reader);
  }

  @Deactivate
  @Override
  public void close() {
    employment.close();
  }

  @Override
  public Optional<AppliedSite> current() {
    return Optional.ofNullable(copy.held().applied());
  }

  @Override
  public Set<PortRef> disabledPorts() {
    return Collections.unmodifiableSet(new TreeSet<>(copy.held().site().disabledPorts()));
  }

  @Override
  public List<WantedRoute> routes() {
    return copy.held().site().routes();
  }

  @Override
  public Subscription onChange(Runnable listener) {
    return listeners.add(any -> listener.run());
  }

  @Override
  public List<Revision> history() {
    return copy.held().site().revisions().stream()
        .map(SiteRecord.Kept::revision)
        .sorted(Comparator.comparingLong(Revision::number).reversed())
        .toList();
  }

  @Override
  public String text(long revision) {
    SiteCopy.Held held = copy.held();
    return held.site().revisions().stream()
        .filter(kept -> kept.revision().number() == revision)
        .findFirst()
        .map(kept -> text(held, kept))
        .orElseThrow(
            () -> new RefusedException(Reason.NOT_FOUND, "revision " + revision + " is not kept"));
  }

  @Override
  public Backup backup() {
    SiteCopy.Held held = copy.held();
    if (held.site().isEmpty()) {
      throw noSite();
    }
    return new Backup(
        Backup.FORMAT,
        held.site().revisions().stream()
            .map(kept -> new Backup.SavedRevision(kept.revision(), text(held, kept)))
            .toList(),
        held.site().disabledPorts(),
        held.site().routes(),
        List.of(),
        List.of());
  }

  @Override
  public Revision apply(String file, String text, long base) {
    SiteChecks.requireStorable(file, text);
    Blob blob = SiteRecord.unstaged(text);
    return replace(
        file,
        text,
        Map.of(blob.sha256(), text),
        base,
        stored ->
            stored.inForce(blob) && usable(stored)
                ? stored
                : stored.with(new Revision(1, file, System.currentTimeMillis()), blob));
  }

  @Override
  public Revision restore(Backup backup, long base) {
    SiteChecks.requireWhole(backup);
    Map<String, String> texts = new HashMap<>();
    List<SiteRecord.Kept> saved = new ArrayList<>();
    for (Backup.SavedRevision each : backup.revisions()) {
      Blob blob = SiteRecord.unstaged(each.text());
      texts.put(blob.sha256(), each.text());
      saved.add(new SiteRecord.Kept(each.revision(), blob));
    }
    Backup.SavedRevision last = backup.revisions().get(saved.size() - 1);
    return replace(
        last.revision().file(),
        last.text(),
        texts,
        base,
        stored ->
            stored
                .withDisabledPorts(backup.disabledPorts())
                .withRoutes(backup.routes())
                .restoring(saved));
  }

  @Override
  public void setPortEnabled(PortRef port, boolean enabled) {
    takeTurn();
    try {
      SiteRecord changed =
          change(
              this::asPrimary,
              Map.of(),
              stored -> {
                Site site = runningSite(stored);
                // A port that a later revision dropped can still be taken off the list.
                if (!stored.disabledPorts().contains(port)) {
                  SiteChecks.requirePort(site, port);
                }
                return stored.withPort(port, enabled);
              });
      copy.take(changed, copy.held().text(), runningSite(changed));
    } finally {
      turn.unlock();
    }
  }

  @Override
  public void setRouteWanted(WantedRoute route, boolean wanted, Guard fence) {
    takeTurn();
    try {
      SiteRecord changed =
          change(
              store -> new Standing(null, fence),
              Map.of(),
              stored -> {
                runningSite(stored);
                return stored.withRoute(route, wanted);
              });
      copy.take(changed, copy.held().text(), runningSite(changed));
    } finally {
      turn.unlock();
    }
  }

  @Override
  public boolean sync(Session session, Standing standing) {
    // An operator's change levels the copy too, and its write brings the clerk back.
    if (turn.tryLock()) {
      try {
        Snapshot snapshot = session.site().current();
        read(snapshot).ifPresent(stored -> copy.level(session.store(), snapshot, stored, standing));
        if (!copy.held().site().isEmpty() || snapshot.get(Keys.SITE).isPresent()) {
          badFirstSite = Optional.empty();
        } else if (badFirstSite.isEmpty()) {
          badFirstSite = firstSite.flatMap(first -> first.offer(System.nanoTime()));
        }
      } finally {
        turn.unlock();
      }
    }
    return true;
  }

  @Override
  public List<Alarm> troubles() {
    Stream<Alarm> own =
        unreadable ? Stream.of(new Alarm("site-unusable", Keys.SITE, UNREADABLE)) : Stream.empty();
    return Stream.of(own, badFirstSite.stream(), copy.troubles().stream())
        .flatMap(alarms -> alarms)
        .toList();
  }

  private Revision replace(
      String file,
      String text,
      Map<String, String> texts,
      long base,
      UnaryOperator<SiteRecord> edit) {
    takeTurn();
    try {
      Site site = copy.parse(file, text);
      SiteRecord changed =
          change(
              this::asPrimary,
              texts,
              stored -> {
                requireBase(stored, base);
                return edit.apply(stored);
              });
      copy.take(changed, text, site);
      return changed.current().revision();
    } finally {
      turn.unlock();
    }
  }

  private Standing asPrimary(Store store) {
    Snapshot roles = store.read(Keys.ROLES);
    return Roster.standIn(roles, clerk.keys(), clerk.stand(store, roles));
  }

  /** Edits the stored record, afresh if another board changes it meanwhile. */
  private SiteRecord change(
      Function<Store, Standing> entitlement,
      Map<String, String> texts,
      UnaryOperator<SiteRecord> edit) {
    Store store = clerk.session().store();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Standing standing = entitlement.apply(store);
      Snapshot snapshot = store.read(Keys.SITE);
      SiteRecord stored =
          read(snapshot).orElseThrow(() -> new RefusedException(Reason.CONFLICT, UNREADABLE));
      if (!copy.level(store, snapshot, stored, standing).equals(Optional.of(stored))) {
        requirePrimary(standing);
        continue;
      }
      SiteRecord next = edit.apply(stored);
      // Nobody can be primary without a site, so any board may store the first.
      if (!stored.isEmpty()) {
        requirePrimary(standing);
      }
      Optional<SiteRecord> written =
          next.equals(stored)
              ? Optional.of(stored)
              : copy.write(
                  store,
                  next.changed(System.currentTimeMillis()),
                  texts,
                  snapshot,
                  standing.guards());
      if (written.isPresent()) {
        return written.get();
      }
    }
    throw new RefusedException(Reason.CONFLICT, "others keep changing the site; try again");
  }

  private Optional<SiteRecord> read(Snapshot snapshot) {
    Optional<SiteRecord> stored =
        snapshot
            .get(Keys.SITE)
            .map(entry -> Format.read(entry.value(), SiteRecord.class).filter(r -> !r.isEmpty()))
            .orElse(Optional.of(SiteRecord.NONE));
    unreadable = stored.isEmpty();
    return stored;
  }

  /** Other boards have only the stored text, so applying it again must mend any damage there. */
  private boolean usable(SiteRecord stored) {
    return !copy.rejects(stored)
        && SiteShelf.text(clerk.session().store(), stored.current()).isPresent();
  }

  private void requirePrimary(Standing standing) {
    if (!standing.primary()) {
      throw new RefusedException(
          Reason.NOT_PRIMARY, clerk.keys().board() + " is not primary; ask the board that is");
    }
  }

  private void requireBase(SiteRecord stored, long base) {
    // A caller cannot have seen a revision in force that this board was unable to run.
    long seen = current().map(applied -> applied.revision().number()).orElse(0L);
    if (base != stored.number() && !(copy.rejects(stored) && base == seen)) {
      throw new RefusedException(
          Reason.CONFLICT,
          "the site is at revision %d, not %d; look at what changed, and apply again"
              .formatted(stored.number(), base));
    }
  }

  private Site runningSite(SiteRecord stored) {
    if (stored.isEmpty()) {
      throw noSite();
    }
    return current()
        .filter(applied -> applied.revision().equals(stored.current().revision()))
        .map(AppliedSite::site)
        .orElseThrow(
            () ->
                new RefusedException(
                    Reason.UNAVAILABLE,
                    "this board does not run revision " + stored.number() + "; see its alarms"));
  }

  private String text(SiteCopy.Held held, SiteRecord.Kept kept) {
    if (held.site().inForce(kept.text())) {
      return held.text();
    }
    return SiteShelf.text(clerk.session().store(), kept)
        .orElseThrow(
            () ->
                new RefusedException(
                    Reason.NOT_FOUND,
                    "etcd no longer holds the text of revision " + kept.revision().number()));
  }

  private void takeTurn() {
    try {
      if (turn.tryLock(QUEUE_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new RefusedException(Reason.UNAVAILABLE, "another change is under way; try again");
  }

  private static RefusedException noSite() {
    return new RefusedException(Reason.NOT_FOUND, "no site has been applied yet");
  }
}
