package rioja.nms;

import java.util.Optional;
import rioja.fabric.PortRef;

/** The rounds that have failed in a row, and whether one device is behind them all. */
final class Setbacks {
  private static final int PROMPT_RETRIES = 3;

  private int rounds;
  private Optional<PortRef> door = Optional.empty();
  private int roundsAtDoor;

  /** Notes a failed round, and the port in front of the device at which it failed. */
  void add(Optional<PortRef> where) {
    rounds++;
    roundsAtDoor = where.equals(door) ? roundsAtDoor + 1 : 1;
    door = where;
  }

  void clear() {
    rounds = 0;
    roundsAtDoor = 0;
  }

  boolean any() {
    return rounds > 0;
  }

  /** Whether trying again at once has proved useless. */
  boolean persistent() {
    return rounds > PROMPT_RETRIES;
  }

  Optional<PortRef> culprit() {
    return door.filter(port -> roundsAtDoor > PROMPT_RETRIES);
  }
}
