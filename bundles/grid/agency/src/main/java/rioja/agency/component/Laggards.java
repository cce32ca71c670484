package rioja.agency.component;

import java.util.HashMap;
import java.util.Map;

/** The threads that have lost their parts and still run, since their agents heed no interrupt. */
final class Laggards {
  /** One that heeds it needs a moment too. */
  static final long GRACE_MILLIS = 1000;

  private record Dismissal(int cores, long atMillis) {}

  private final Map<Thread, Dismissal> dismissed = new HashMap<>();

  void add(Thread thread, int cores, long nowMillis) {
    dismissed.putIfAbsent(thread, new Dismissal(cores, nowMillis));
  }

  int stuckCores(long nowMillis) {
    dismissed.keySet().removeIf(thread -> !thread.isAlive());
    return dismissed.values().stream()
        .filter(each -> nowMillis - each.atMillis() >= GRACE_MILLIS)
        .mapToInt(Dismissal::cores)
        .sum();
  }
}
