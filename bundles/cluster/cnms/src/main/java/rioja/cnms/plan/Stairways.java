package rioja.cnms.plan;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import rioja.fabric.ChassisName;

/**
 * Claims the transits that join each chassis to the fibres that lead to earlier regions. Ways up
 * and ways down hinder each other, so all grow together, a fibre at a time.
 */
final class Stairways {
  /** Grants a transit in a chassis, unless it would close a cycle. */
  interface Grantor {
    boolean grant(ChassisName chassis, Ceiling.End in, Ceiling.End out);
  }

  /**
   * Where a way has got to: the end by which it enters a chassis going down, or leaves going up.
   */
  private record Landing(
      ChassisName chassis, Ceiling.End end, boolean down, Set<ChassisName> reached) {}

  private Stairways() {}

  /** Gives the number of chassis that the ways reach, counting each for every way. */
  static int build(Set<ChassisName> tops, Map<ChassisName, Ceiling> chassis, Grantor grantor) {
    Queue<Landing> landings = new ArrayDeque<>();
    for (ChassisName top : tops) {
      landings.add(new Landing(top, Ceiling.ABOVE, true, new HashSet<>(Set.of(top))));
      landings.add(new Landing(top, Ceiling.ABOVE, false, new HashSet<>(Set.of(top))));
    }
    int count = 0;
    for (Landing at = landings.poll(); at != null; at = landings.poll()) {
      count++;
      for (Ceiling.End onward : chassis.getOrDefault(at.chassis(), Ceiling.NONE).fibres()) {
        ChassisName next = onward.peer().device().chassis();
        if (!at.reached().contains(next)
            && (at.down()
                ? grantor.grant(at.chassis(), at.end(), onward)
                : grantor.grant(at.chassis(), onward, at.end()))) {
          at.reached().add(next);
          landings.add(new Landing(next, onward.opposite(), at.down(), at.reached()));
        }
      }
    }
    return count;
  }
}
