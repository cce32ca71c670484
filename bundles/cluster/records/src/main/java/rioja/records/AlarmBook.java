package rioja.records;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Write;
import rioja.platform.BoardName;

/**
 * The current alarms. A board's own are stored under its lease, and go when it dies. The manager's
 * belong to the role: they stay through a takeover, until the new primary's manager has had its
 * say.
 */
final class AlarmBook {
  /** The most alarms of one source. */
  static final int LIMIT = 1000;

  /** An alarm as it is stored. */
  record Held(
      String source, String kind, String subject, String message, BoardName board, long since) {
    Held {
      Stream.of(source, kind, subject, message, board).forEach(Objects::requireNonNull);
    }

    String name() {
      return Keys.part(source) + "/" + Keys.part(kind) + "/" + Keys.part(subject);
    }

    boolean managers() {
      return source.equals(Journal.MANAGER);
    }

    Held by(BoardName holder) {
      return new Held(source, kind, subject, message, holder, since);
    }
  }

  /** An alarm that was raised or cleared. */
  record Change(Held alarm, boolean raised) {}

  private final Keys keys;

  /** By source. The manager's are here only once it has set them while this board leads. */
  private final Map<String, List<Held>> own = new TreeMap<>();

  private List<Held> stored = List.of();
  private List<Alarm> setBeforeLeading = List.of();
  private boolean leading;

  AlarmBook(Keys keys) {
    this.keys = keys;
  }

  List<Change> set(String source, List<Alarm> alarms, long now) {
    if (source.equals(Journal.MANAGER) && !leading) {
      // The manager may hear of a new tenure before this book does.
      setBeforeLeading = alarms;
      return List.of();
    }
    Map<String, Held> before = new LinkedHashMap<>();
    held(source).forEach(alarm -> before.put(alarm.name(), alarm));
    Map<String, Held> after = new LinkedHashMap<>();
    List<Change> changes = new ArrayList<>();
    for (Alarm alarm : bounded(source, alarms)) {
      Held fresh = hold(source, alarm, now);
      Held old = before.get(fresh.name());
      Held kept = old == null ? fresh : hold(source, alarm, old.since());
      if (after.put(kept.name(), kept) == null && old == null) {
        changes.add(new Change(kept, true));
      }
    }
    before.keySet().removeAll(after.keySet());
    before.values().forEach(gone -> changes.add(new Change(gone, false)));
    own.put(source, List.copyOf(after.values()));
    return changes;
  }

  List<Change> lead(boolean leads, long now) {
    if (leads == leading) {
      return List.of();
    }
    leading = leads;
    own.remove(Journal.MANAGER);
    List<Alarm> early = setBeforeLeading;
    setBeforeLeading = List.of();
    return leads && !early.isEmpty() ? set(Journal.MANAGER, early, now) : List.of();
  }

  void managerLeft() {
    setBeforeLeading = List.of();
  }

  /** Whether this board leads on its predecessor's alarms alone. */
  boolean inheriting() {
    return leading && !own.containsKey(Journal.MANAGER);
  }

  void absorb(Snapshot journal) {
    stored = Format.readAll(journal.under(keys.alarms()), Held.class);
  }

  /** Without the store nobody can tell whether the other board, or its alarms, still live. */
  void forgetPeer() {
    stored = stored.stream().filter(Held::managers).toList();
  }

  List<RaisedAlarm> current() {
    Stream<Held> others =
        stored.stream()
            .filter(alarm -> !alarm.board().equals(keys.board()))
            .filter(alarm -> !(leading && alarm.managers()));
    return Stream.concat(mine(), others)
        .sorted(Comparator.comparingLong(Held::since).thenComparing(Held::name))
        .map(a -> new RaisedAlarm(a.kind(), a.subject(), a.message(), a.board(), a.since()))
        .toList();
  }

  List<Write> writes(Snapshot journal, LeaseId lease, boolean primary) {
    List<KeyValue> theirPlace = new ArrayList<>(journal.under(keys.ownAlarms()));
    List<Write.Put> wanted = new ArrayList<>();
    mine()
        .filter(alarm -> !alarm.managers())
        .forEach(
            a -> wanted.add(new Write.Put(keys.ownAlarms() + a.name(), Format.write(a), lease)));
    if (primary && leading) {
      theirPlace.addAll(journal.under(keys.primaryAlarms()));
      held(Journal.MANAGER)
          .forEach(
              a -> wanted.add(new Write.Put(keys.primaryAlarms() + a.name(), Format.write(a))));
    }
    return Difference.between(theirPlace, wanted);
  }

  private Stream<Held> mine() {
    Stream<Held> inherited = inheriting() ? held(Journal.MANAGER).stream() : Stream.empty();
    return Stream.concat(own.values().stream().flatMap(List::stream), inherited);
  }

  private List<Held> held(String source) {
    return source.equals(Journal.MANAGER) && inheriting()
        ? stored.stream().filter(Held::managers).map(alarm -> alarm.by(keys.board())).toList()
        : own.getOrDefault(source, List.of());
  }

  private Held hold(String source, Alarm alarm, long since) {
    return new Held(
        Clip.name(source),
        Clip.name(alarm.kind()),
        Clip.name(alarm.subject()),
        Clip.message(alarm.message()),
        keys.board(),
        since);
  }

  private static List<Alarm> bounded(String source, List<Alarm> alarms) {
    if (alarms.size() <= LIMIT) {
      return alarms;
    }
    String rest = (alarms.size() - LIMIT + 1) + " more alarms are not listed; clear the others";
    return Stream.concat(
            alarms.stream().limit(LIMIT - 1), Stream.of(new Alarm("too-many-alarms", source, rest)))
        .toList();
  }
}
