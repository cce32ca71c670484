package rioja.launcher.slots;

import java.util.Objects;
import rioja.launcher.api.Installer.Attempt;
import rioja.launcher.api.Installer.Probation;

/**
 * A slot's standing. Replacing this one file is the point at which a release is committed.
 *
 * @param sequence higher in the slot that was written later
 * @param boots how often a JVM has started with it, until one got all its bundles running
 * @param booted whether one has; a release that was committed live may yet fail from cold
 */
public record Mark(
    int format, long sequence, Attempt attempt, Probation probation, int boots, boolean booted) {
  static final int FORMAT = 1;

  public Mark {
    if (format != FORMAT) {
      throw new IllegalArgumentException("the format is " + format);
    }
    Objects.requireNonNull(attempt.state());
    Objects.requireNonNull(probation);
  }

  public boolean onTrial() {
    return attempt.state() == Attempt.State.TRIAL;
  }

  Mark ended(Attempt.State state, String cause) {
    return new Mark(
        format, sequence, new Attempt(attempt.ticket(), state, cause), probation, boots, booted);
  }

  Mark afterBoots(int count, boolean succeeded) {
    return new Mark(format, sequence, attempt, probation, count, succeeded);
  }
}
