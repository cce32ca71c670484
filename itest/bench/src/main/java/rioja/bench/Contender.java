package rioja.bench;

import java.time.Duration;

/** One client of a lock. Its calls wait, and one thread at a time makes them. */
interface Contender {
  /** Far more than a turn takes, even on a loaded machine. */
  Duration PATIENCE = Duration.ofMinutes(1);

  /** Gives a number that must be higher than that of every earlier entry. */
  long enter();

  void leave();
}
