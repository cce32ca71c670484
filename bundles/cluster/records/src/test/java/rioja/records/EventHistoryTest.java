package rioja.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.Event;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Write;
import rioja.platform.BoardName;

class EventHistoryTest {
  private final EventHistory history = new EventHistory("/events/");

  private void add(String id) {
    history.add(new Event(id, 0, new BoardName("c0/ctl0"), "note", "c0", ""));
  }

  @Test
  void eventsFromBeforeARestartStayAheadWhateverTheirIds() {
    Stream.of("z-1", "z-2", "a-1").forEach(this::add);
    var stored = new TreeMap<String, KeyValue>();

    for (long revision = 1; !history.waiting().isEmpty(); revision++) {
      for (Write write : history.nextWrites()) {
        String value = ((Write.Put) write).value();
        stored.put(write.key(), new KeyValue(write.key(), value, revision, revision, null));
      }
      history.absorb(new Snapshot(revision, stored));
    }

    assertThat(history.latest(3)).extracting(Event::id).containsExactly("z-1", "z-2", "a-1");
  }

  @Test
  void theOldestWaitingEventsGiveWayInALongOutage() {
    IntStream.range(0, EventHistory.LIMIT + 5).mapToObj(Integer::toString).forEach(this::add);

    assertThat(history.waiting()).hasSize(EventHistory.LIMIT);
    assertThat(history.waiting().get(0).id()).isEqualTo("5");
  }
}
