package rioja.bench;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.lab.Lab;
import rioja.lab.ProcessStatus;
import rioja.lab.etcd.EtcdKeys;

/**
 * What a resting lab holds. Each figure of the boards is the greatest among them.
 *
 * @param workerHeapMib of the workers alone, whose growth a controller's heap would hide
 * @param lastingHeapMib of the controller whose manager no upgrade replaces
 * @param stateKib the keys and values in every region's etcd, without the histories
 * @param fullestHistory as a percentage of its limit
 */
record Levels(
    double heapMib,
    double workerHeapMib,
    double lastingHeapMib,
    double residentMib,
    int threads,
    int descriptors,
    double stateKib,
    double historyKib,
    long fullestHistory) {
  /** Events, ended jobs and the audit log, which fill up to their limits and then stay there. */
  private static final Pattern HISTORY =
      Pattern.compile("/rioja/(journals/[^/]+/events|grid/ended|grid/summaries|audit/entries)/");

  private static final int HISTORY_LIMIT = 1000;
  private static final int AUDIT_LIMIT = 5000;

  /** Roles move between the boards, and what a board holds moves with them. */
  private static final double SLACK = 1.2;

  /** The {@code lasting} controller must be among the {@code chosen} boards. */
  static Levels of(Lab lab, Predicate<String> chosen, String lasting) throws IOException {
    Map<String, Double> heaps = new HashMap<>();
    double workerHeap = 0;
    double resident = 0;
    int threads = 0;
    int descriptors = 0;
    for (ProcessStatus board : lab.processes()) {
      if (chosen.test(board.name())) {
        long pid = Objects.requireNonNull(board.pid());
        Footprint footprint = Footprint.of(pid);
        double live = Memory.liveHeap(pid);
        heaps.put(board.name(), live);
        workerHeap = board.name().contains("/") ? workerHeap : Math.max(workerHeap, live);
        resident = Math.max(resident, Memory.resident(pid));
        threads = Math.max(threads, footprint.threads());
        descriptors = Math.max(descriptors, footprint.descriptors());
      }
    }
    long state = 0;
    long history = 0;
    Map<String, Long> lengths = new HashMap<>();
    for (String region : lab.regions()) {
      for (EtcdKeys.Entry entry : lab.keys(region, "")) {
        Matcher kind = HISTORY.matcher(entry.key());
        int size = entry.key().length() + entry.value().length();
        if (kind.lookingAt()) {
          history += size;
          lengths.merge(region + kind.group(), 1L, Long::sum);
        } else {
          state += size;
        }
      }
    }
    long fullest = lengths.entrySet().stream().mapToLong(Levels::percentFull).max().orElse(0);
    return new Levels(
        Collections.max(heaps.values()),
        workerHeap,
        Objects.requireNonNull(heaps.get(lasting), lasting + " was not measured"),
        resident,
        threads,
        descriptors,
        state / 1024.0,
        history / 1024.0,
        fullest);
  }

  List<Metric> against(Levels earlier) {
    return List.of(
        level("liveHeap", heapMib, earlier.heapMib, "MiB"),
        level("workerHeap", workerHeapMib, earlier.workerHeapMib, "MiB"),
        level("lastingHeap", lastingHeapMib, earlier.lastingHeapMib, "MiB"),
        level("residentMemory", residentMib, earlier.residentMib, "MiB"),
        level("threads", threads, earlier.threads, "threads"),
        level("descriptors", descriptors, earlier.descriptors, "files"),
        level("etcdState", stateKib, earlier.stateKib, "KiB"),
        Metric.of("etcdHistories", historyKib, "KiB").beside(earlier.historyKib),
        Metric.of("fullestHistory", fullestHistory, "% of its limit").atMost(100));
  }

  private static long percentFull(Map.Entry<String, Long> history) {
    return 100
        * history.getValue()
        / (history.getKey().contains("/audit/") ? AUDIT_LIMIT : HISTORY_LIMIT);
  }

  private static Metric level(String name, double late, double early, String unit) {
    return Metric.of(name, late, unit).atMost(early * SLACK).beside(early);
  }
}
