package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import rioja.cluster.records.Event;
import rioja.cluster.upgrade.Inventory;
import rioja.fabric.PortRef;
import rioja.fabric.nms.NodeView;
import rioja.lab.host.Patience;

/** Replaces each of Rioja's bundles in turn, on two chassis that are kept busy. */
@Tag("long")
@Timeout(1800)
class EveryBundleTest extends Upgrading {
  private static final List<String> SLOTS = List.of("c0/s0", "c1/s3");

  private static final Duration LOOK = Duration.ofSeconds(1);

  private final Set<Event> heard = ConcurrentHashMap.newKeySet();
  private volatile boolean finished;

  @Test
  void noProcessRestartsNoOtherRouteChangesAndNoEventIsLost() throws Exception {
    up(Sites.PAIR);
    List<Long> pids = pids();
    Set<String> steady = steadyEntries();
    List<String> bundles =
        rioja.json(Inventory.class, "bundles").boards().get(0).bundles().stream()
            .map(Inventory.Bundle::name)
            .filter(name -> name.startsWith("rioja."))
            .toList();
    assertThat(bundles).contains("rioja.store", "rioja.platform.api", "rioja.updater");
    ExecutorService load = Executors.newCachedThreadPool();
    Future<Integer> cycles = load.submit(() -> plug(steady));
    Future<Integer> reads = load.submit(this::read);
    List<Path> replaced = new ArrayList<>();

    try {
      for (String bundle : bundles) {
        replaced.add(successor(bundle));
        // In turn with a switchover, and on the working primary itself.
        String how = replaced.size() % 2 == 0 ? " --in-place" : "";
        Path archive = release("1.0." + replaced.size(), replaced.toArray());
        rioja.ok("upgrade apply --soak 0s" + how, archive);
        Files.delete(archive);
        assertThat(lab.context().boards())
            .allSatisfy(board -> assertThat(log(board.name().text())).contains(greeting(bundle)));
        assertThat(List.of(cycles, reads)).noneMatch(Future::isDone);
      }
    } finally {
      finished = true;
      load.shutdown();
      assertThat(List.of(cycles.get(), reads.get())).allMatch(count -> count > 0);
    }

    settle();
    assertThat(pids()).isEqualTo(pids);
    assertThat(lab.stats().portResets()).isZero();
    dump().assertSound(12);
    // The history is bounded, so only the later ones must still be there.
    assertThat(events()).containsAll(latest(500));
    for (String kind : List.of("board-removed", "board-inserted")) {
      assertThat(count(kind)).as(kind).isEqualTo((long) cycles.get());
    }
  }

  /** Pulls and inserts boards, each once the history has told of the last. */
  private int plug(Set<String> steady) {
    int cycles = 0;
    for (; !finished; cycles++) {
      String slot = SLOTS.get(cycles % SLOTS.size());
      long wanted = cycles + 1;
      lab.pull(slot);
      awaitCount("board-removed", wanted);
      assertThat(steadyEntries()).isEqualTo(steady);
      lab.insert(slot);
      awaitCount("board-inserted", wanted);
      assertThat(steadyEntries()).isEqualTo(steady);
      // This forgets the flaps, which would add up to a quarantine.
      InTheLab.eventually(
          () -> rioja.ok("port enable", slot.equals("c0/s0") ? "c0/sw0:0" : "c1/sw1:1"));
      InTheLab.eventually(() -> rioja.ok("wait --timeout 1m"));
    }
    return cycles;
  }

  private void awaitCount(String kind, long wanted) {
    await()
        .pollInterval(LOOK)
        .atMost(Patience.LIMIT)
        .untilAsserted(
            () -> assertThat(count(kind)).as(() -> kind + " in " + latest(40)).isEqualTo(wanted));
  }

  private int read() {
    AtomicInteger reads = new AtomicInteger();
    await()
        .pollInSameThread()
        .pollInterval(LOOK)
        .forever()
        .until(
            () -> {
              InTheLab.eventually(
                  () -> assertThat(rioja.items(NodeView.class, "nodes")).isNotEmpty());
              reads.incrementAndGet();
              return finished;
            });
    return reads.get();
  }

  private List<Event> latest(int limit) {
    return heard.stream()
        .sorted(Comparator.comparing(Event::time).reversed())
        .limit(limit)
        .toList();
  }

  private List<Event> events() {
    return rioja.items(Event.class, "events --limit 1000");
  }

  private long count(String kind) {
    heard.addAll(events());
    return heard.stream().filter(event -> event.kind().equals(kind)).count();
  }

  /** Each switch's exit from each port that stays, to each endpoint that stays. */
  private Set<String> steadyEntries() {
    Dump dump = dump();
    Set<String> entries = new HashSet<>();
    for (JsonNode link : dump.document().get("links")) {
      if (SLOTS.stream().noneMatch(link.toString()::contains)) {
        link.forEach(
            end ->
                dump.ids()
                    .forEach(
                        (name, id) -> {
                          if (SLOTS.stream().noneMatch(name::startsWith)) {
                            entries.add(
                                end
                                    + " "
                                    + name
                                    + " "
                                    + dump.exit(PortRef.parse(end.asText()), id));
                          }
                        }));
      }
    }
    return entries;
  }
}
