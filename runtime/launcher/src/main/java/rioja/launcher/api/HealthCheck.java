package rioja.launcher.api;

import java.util.Optional;

/** A service that helps to judge a board on trial. A board with none is never healthy. */
@FunctionalInterface
public interface HealthCheck {
  /** What does not work yet. This may wait, and is interrupted when the trial's time is up. */
  Optional<String> complaint() throws InterruptedException;
}
