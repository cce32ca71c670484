package rioja.role;

import java.util.Optional;
import rioja.cluster.records.Alarm;
import rioja.fabric.DeviceName;

/** Notices that this board has no manager to do a primary's work. Times are awake times. */
final class ManagerWatch {
  /** Longer than an update of the manager's bundle takes. */
  private static final long GRACE_MILLIS = 15_000;

  private long presentAt;
  private boolean missing;

  void note(boolean present, long now) {
    if (present) {
      presentAt = now;
    }
    missing = now - presentAt >= GRACE_MILLIS;
  }

  boolean missing() {
    return missing;
  }

  /** With no manager a board can do nothing beyond its own switch, and so it gives way. */
  Fitness.Reach limit(Fitness.Reach reach) {
    return missing && reach == Fitness.Reach.BEYOND ? Fitness.Reach.OWN_SWITCH : reach;
  }

  Optional<Alarm> alarm(DeviceName board) {
    String advice =
        "%s has no manager, so it cannot repair the fabric; see its log, and start the rioja.nms"
            + " bundle";
    return missing
        ? Optional.of(new Alarm("manager-missing", board.text(), advice.formatted(board)))
        : Optional.empty();
  }
}
