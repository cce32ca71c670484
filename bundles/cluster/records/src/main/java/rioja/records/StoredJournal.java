package rioja.records;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.Event;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.Subscription;

/** The chassis's events and alarms: answered from memory, and written behind. */
@Component(immediate = true, service = Journal.class)
public final class StoredJournal implements Journal, Duty, AutoCloseable {
  /** The events that wait for the store, saved so that a restart does not lose them. */
  record Unsent(List<Event> events) {
    Unsent {
      events = List.copyOf(events);
    }
  }

  private static final String SOURCE = "records";
  private static final long SAVE_INTERVAL = TimeUnit.SECONDS.toNanos(5);

  /** How long a predecessor's alarms stand if this board's manager never confirms them. */
  private static final long INHERITANCE = TimeUnit.SECONDS.toNanos(60);

  private final Clerk clerk;
  private final LocalFile<Unsent> file;
  private final Listeners<Event> listeners = new Listeners<>();
  private final String idPrefix = "%016x".formatted(new Random().nextLong());
  private final Subscription employment;

  // Guarded by this.
  private final EventHistory history;
  private final AlarmBook book;
  private long recorded;
  private long inheritingSince = System.nanoTime();

  // The clerk's own, until it has stopped calling.
  private @Nullable Snapshot absorbed;
  private List<Event> saved;
  private long savedAt = System.nanoTime() - SAVE_INTERVAL;

  @Activate
  public StoredJournal(@Reference Clerk clerk) {
    this.clerk = clerk;
    file = new LocalFile<>(clerk.board(), "events.json", Unsent.class);
    history = new EventHistory(clerk.keys().events());
    book = new AlarmBook(clerk.keys());
    saved = file.load().map(Unsent::events).orElse(List.of());
    saved.forEach(history::add);
    employment = clerk.employ(this);
    roleChanged();
  }

  @Deactivate
  @Override
  public void close() {
    employment.close();
    saveUnsent(true);
  }

  @Override
  public void record(String kind, String subject, String message) {
    announce(List.of(add(kind, subject, message)));
  }

  @Override
  public void setAlarms(String source, Collection<Alarm> alarms) {
    changeAlarms(now -> book.set(source, List.copyOf(alarms), now));
    clerk.wake();
  }

  @Override
  public synchronized void managerLeft() {
    book.managerLeft();
  }

  @Override
  public synchronized List<RaisedAlarm> alarms() {
    return book.current();
  }

  @Override
  public synchronized List<Event> events(int limit) {
    return history.latest(limit);
  }

  @Override
  public Subscription follow(Consumer<Event> listener) {
    return listeners.add(listener);
  }

  @Override
  public void roleChanged() {
    changeAlarms(
        now -> {
          if (!book.inheriting()) {
            inheritingSince = System.nanoTime();
          }
          return book.lead(clerk.leading(), now);
        });
  }

  @Override
  public boolean sync(Session session, Standing standing) {
    Snapshot journal = absorb(session);
    if (standing.deposed()) {
      return true;
    }
    Optional<LeaseId> lease = session.lease().id();
    List<Write> writes = new ArrayList<>();
    synchronized (this) {
      writes.addAll(history.nextWrites());
      lease.ifPresent(id -> writes.addAll(book.writes(journal, id, standing.primary())));
    }
    if (writes.isEmpty()) {
      return lease.isPresent();
    }
    // One batch a round, so that a long backlog does not hold up the term or the view.
    if (session.commit(Transaction.split(standing.guards(), writes))) {
      absorb(session);
      clerk.wake();
    }
    return false;
  }

  @Override
  public void roundEnded() {
    boolean away = !clerk.health().reachable();
    List<Alarm> troubles = clerk.troubles();
    changeAlarms(now -> book.set(SOURCE, troubles, now));
    changeAlarms(
        now ->
            book.inheriting() && System.nanoTime() - inheritingSince > INHERITANCE
                ? book.set(MANAGER, List.of(), now)
                : List.of());
    if (away) {
      absorbed = null;
      synchronized (this) {
        book.forgetPeer();
      }
    }
    saveUnsent(false);
  }

  @Override
  public List<Alarm> troubles() {
    return file.trouble().stream().toList();
  }

  private Snapshot absorb(Session session) {
    Snapshot journal = session.journal().current();
    if (!journal.equals(absorbed)) {
      absorbed = journal;
      List<Event> news;
      synchronized (this) {
        book.absorb(journal);
        news = history.absorb(journal);
      }
      news.forEach(listeners::tell);
    }
    return journal;
  }

  /** Flash is written only for events that the store is not about to take, and then seldom. */
  private void saveUnsent(boolean stopping) {
    synchronized (file) {
      List<Event> waiting;
      synchronized (this) {
        waiting = history.waiting();
      }
      boolean stuck = clerk.storeInTrouble() && System.nanoTime() - savedAt >= SAVE_INTERVAL;
      if (!waiting.equals(saved) && (stopping || stuck || waiting.isEmpty())) {
        file.save(new Unsent(waiting));
        saved = waiting;
        savedAt = System.nanoTime();
      }
    }
  }

  private void changeAlarms(LongFunction<List<AlarmBook.Change>> change) {
    List<Event> events = new ArrayList<>();
    synchronized (this) {
      for (AlarmBook.Change each : change.apply(System.currentTimeMillis())) {
        AlarmBook.Held alarm = each.alarm();
        events.add(
            each.raised()
                ? add("alarm-raised", alarm.subject(), alarm.kind() + ": " + alarm.message())
                : add("alarm-cleared", alarm.subject(), alarm.kind()));
      }
    }
    announce(events);
  }

  private synchronized Event add(String kind, String subject, String message) {
    Event event =
        new Event(
            String.format(Locale.ROOT, "%s-%010d", idPrefix, ++recorded),
            System.currentTimeMillis(),
            clerk.keys().board(),
            Clip.name(kind),
            Clip.name(subject),
            Clip.message(message));
    history.add(event);
    return event;
  }

  private void announce(List<Event> events) {
    for (Event event : events) {
      listeners.tell(event);
      clerk.wake();
    }
  }
}
