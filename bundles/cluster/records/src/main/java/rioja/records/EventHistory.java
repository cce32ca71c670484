package rioja.records;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.cluster.records.Event;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;

/**
 * The events that are stored, in the order in which they reached the store, and then those that
 * still wait for it. An event's key is its id, so writing it again changes nothing.
 */
final class EventHistory {
  /** The most events that are stored, and the most that wait. */
  static final int LIMIT = 1000;

  private static final int BATCH = Transaction.MAX_OPERATIONS / 2;

  private final String prefix;
  private final Map<String, Event> waiting = new LinkedHashMap<>();
  private Map<String, Event> stored = Map.of();
  private List<String> storedKeys = List.of();

  EventHistory(String prefix) {
    this.prefix = prefix;
  }

  void add(Event event) {
    waiting.put(prefix + event.id(), event);
    if (waiting.size() > LIMIT) {
      waiting.remove(waiting.keySet().iterator().next());
    }
  }

  List<Event> waiting() {
    return List.copyOf(waiting.values());
  }

  List<Event> latest(int limit) {
    List<Event> all = Stream.concat(stored.values().stream(), waiting.values().stream()).toList();
    return all.subList(all.size() - Math.min(Math.max(limit, 0), all.size()), all.size());
  }

  /** Takes in what the store holds, and returns the events that were not known before. */
  List<Event> absorb(Snapshot journal) {
    storedKeys =
        journal.under(prefix).stream()
            .sorted(Comparator.comparingLong(KeyValue::created))
            .map(KeyValue::key)
            .toList();
    Map<String, Event> next = new LinkedHashMap<>();
    List<Event> news = new ArrayList<>();
    for (String key : storedKeys) {
      Event own = waiting.remove(key);
      Optional<Event> event = Optional.ofNullable(own != null ? own : stored.get(key));
      if (event.isEmpty()) {
        event = journal.get(key).flatMap(entry -> Format.read(entry.value(), Event.class));
        event.ifPresent(news::add);
      }
      event.ifPresent(known -> next.put(key, known));
    }
    stored = next;
    return news;
  }

  /** Stores the oldest events that wait, and removes as many as that puts over the limit. */
  List<Write> nextWrites() {
    List<Write> writes = new ArrayList<>();
    String previous = "";
    for (var event : waiting.entrySet()) {
      // One transaction's events read back in the order of their keys, which a restart breaks.
      if (writes.size() == BATCH || event.getKey().compareTo(previous) < 0) {
        break;
      }
      writes.add(new Write.Put(event.getKey(), Format.write(event.getValue())));
      previous = event.getKey();
    }
    int excess = Math.max(0, storedKeys.size() + writes.size() - LIMIT);
    storedKeys.stream().limit(Math.min(excess, BATCH)).map(Write.Delete::new).forEach(writes::add);
    return writes;
  }
}
