package rioja.epoch;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationState;

/** Counts the messages that were sent, and those that were dropped. */
final class Tally {
  /** Why a message was dropped. */
  enum Drop {
    MALFORMED,
    REPEATED,
    OLD_EPOCH,
    FOREIGN
  }

  private final Map<RegionName, Long> letters = new HashMap<>();
  private final Map<Drop, Long> drops = new EnumMap<>(Drop.class);
  private long others;

  void letterTo(RegionName region) {
    letters.merge(region, 1L, Long::sum);
  }

  void other() {
    others++;
  }

  void drop(Drop cause) {
    drops.merge(cause, 1L, Long::sum);
  }

  long lettersTo(RegionName region) {
    return letters.getOrDefault(region, 0L);
  }

  FederationState.Messages totals() {
    return new FederationState.Messages(
        letters.values().stream().mapToLong(Long::longValue).sum(),
        others,
        dropped(Drop.MALFORMED),
        dropped(Drop.REPEATED),
        dropped(Drop.OLD_EPOCH),
        dropped(Drop.FOREIGN));
  }

  private long dropped(Drop cause) {
    return drops.getOrDefault(cause, 0L);
  }
}
