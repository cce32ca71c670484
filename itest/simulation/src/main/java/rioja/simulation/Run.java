package rioja.simulation;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** One seed's run, of a chassis or of a region. The same seed always gives the same run. */
public interface Run {
  /** Runs to the end, or to the first violation, which it gives. */
  Optional<String> run();

  int faults();

  /** The site file, and every fault and event in order. */
  String story();

  /** Plays a run, and words what ended it early. */
  static Optional<String> outcome(Rig rig, Runnable play) {
    try {
      play.run();
      return Optional.empty();
    } catch (Violation violation) {
      return Optional.of("at %d ms: %s".formatted(rig.nowMillis(), violation.getMessage()));
    } catch (RuntimeException crash) {
      return Optional.of(
          "at %d ms: %s %s"
              .formatted(
                  rig.nowMillis(), crash, Arrays.stream(crash.getStackTrace()).limit(3).toList()));
    }
  }

  static String story(String siteFile, Rig rig) {
    return siteFile
        + rig.journal().stream()
            .map(each -> each.kind() + " " + each.subject() + ": " + each.message() + "\n")
            .collect(Collectors.joining())
        + rig.twin().stats();
  }
}
