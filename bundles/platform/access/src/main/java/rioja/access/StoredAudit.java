package rioja.access;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.access.AuditEntry;
import rioja.cluster.access.AuditLog;
import rioja.cluster.access.Caller;
import rioja.cluster.store.Follower;
import rioja.cluster.store.Health;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** Entries go to this board's flash first, and from there to etcd once their outcome is known. */
@Component(immediate = true, service = AuditLog.class)
public final class StoredAudit implements AuditLog, AutoCloseable {
  record Unsent(List<AuditEntry> entries) {
    Unsent {
      entries = List.copyOf(entries);
    }
  }

  private record Counter(long count) {}

  private static final Logger LOG = LoggerFactory.getLogger("rioja.audit");
  private static final String COUNTER = "/rioja/audit/count";
  private static final String ENTRIES = "/rioja/audit/entries/";
  private static final int MOST_UNSENT = 1000;
  private static final int LONGEST_TEXT = 400;

  private final RecordFormat format = new RecordFormat();
  private final BoardName board;
  private final Store store;
  private final Keepsake<Unsent> file;
  private final Follower follower;

  // Guarded by this.
  private final Map<String, AuditEntry> unsent = new LinkedHashMap<>();
  private final Set<String> open = new HashSet<>();
  private boolean closed;

  @Activate
  public StoredAudit(@Reference Board board, @Reference Store store) {
    this.board = board.name();
    this.store = store;
    file = new Keepsake<>(board, "audit.json");
    file.load(Unsent.class)
        .ifPresent(saved -> saved.entries().forEach(each -> unsent.put(each.id(), each)));
    follower = new Follower("rioja-audit", store, COUNTER, this::send);
    follower.start();
  }

  @Deactivate
  @Override
  public void close() {
    follower.close();
    synchronized (this) {
      closed = true;
    }
  }

  @Override
  public synchronized AuditEntry begin(Caller caller, String from, String request) {
    if (closed || unsent.size() >= MOST_UNSENT) {
      String why =
          closed ? "is being replaced" : "has " + MOST_UNSENT + " entries that wait for etcd";
      throw new RefusedException(
          RefusedException.Reason.UNAVAILABLE, "the audit log " + why + ", so nothing was changed");
    }
    AuditEntry entry =
        new AuditEntry(
            UUID.randomUUID().toString(),
            System.currentTimeMillis(),
            board,
            caller,
            from,
            clip(request),
            AuditEntry.UNKNOWN);
    open.add(entry.id());
    unsent.put(entry.id(), entry);
    if (!save() && store.health().state() != Health.State.CONNECTED) {
      open.remove(entry.id());
      unsent.remove(entry.id());
      throw new RefusedException(
          RefusedException.Reason.UNAVAILABLE,
          "neither the flash nor etcd takes the audit log, so nothing was changed");
    }
    return entry;
  }

  @Override
  public synchronized void end(AuditEntry entry, String outcome) {
    AuditEntry ended = entry.endedWith(clip(outcome));
    LOG.info(
        "{} at {}: {}: {}", ended.caller().user(), ended.from(), ended.request(), ended.outcome());
    if (!closed && open.remove(entry.id())) {
      unsent.put(entry.id(), ended);
      save();
      follower.wake();
    }
  }

  @Override
  public List<AuditEntry> latest(int limit) {
    List<AuditEntry> waiting = waiting();
    Map<String, AuditEntry> all = new LinkedHashMap<>();
    // An entry is stored twice if the board stopped between sending it and noting that.
    Stream.concat(
            format.readAll(store.read(ENTRIES).under(ENTRIES), AuditEntry.class).stream(),
            waiting.stream())
        .forEach(each -> all.putIfAbsent(each.id(), each));
    return all.values().stream().skip(Math.max(0, all.size() - limit)).toList();
  }

  private void send(Mirror counter) {
    for (AuditEntry entry : finished()) {
      Snapshot now = counter.current();
      long number =
          1
              + now.get(COUNTER)
                  .flatMap(key -> format.read(key.value(), Counter.class))
                  .map(Counter::count)
                  .orElse(0L);
      List<Write> writes =
          List.of(
              new Write.Put(COUNTER, format.write(new Counter(number))),
              new Write.Put(key(number), format.write(entry)),
              new Write.Delete(key(number - CAPACITY)));
      if (!store.commit(new Transaction(List.of(now.unchanged(COUNTER)), writes))) {
        return; // Another board was first, and its write brings the next round.
      }
      forget(entry);
    }
  }

  private synchronized List<AuditEntry> waiting() {
    return List.copyOf(unsent.values());
  }

  private synchronized List<AuditEntry> finished() {
    return unsent.values().stream().filter(each -> !open.contains(each.id())).toList();
  }

  private synchronized void forget(AuditEntry entry) {
    unsent.remove(entry.id());
    save();
  }

  private boolean save() {
    return file.save(new Unsent(waiting()));
  }

  private static String key(long number) {
    return ENTRIES + String.format(Locale.ROOT, "%012d", number);
  }

  /** Keeps both ends, since a request's flags may follow a long list. */
  private static String clip(String text) {
    String line = text.replaceAll("\\p{Cc}", " ");
    return line.length() <= LONGEST_TEXT
        ? line
        : line.substring(0, LONGEST_TEXT / 2)
            + "..."
            + line.substring(line.length() - LONGEST_TEXT / 2);
  }
}
