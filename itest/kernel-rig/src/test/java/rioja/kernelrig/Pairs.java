package rioja.kernelrig;

import java.util.List;
import rioja.twin.Twin;

/** The ordered pairs of a twin's endpoints. */
final class Pairs {
  private Pairs() {}

  /** Those between which no data would pass. */
  static List<String> cutOff(Twin twin) {
    List<String> endpoints = twin.endpoints();
    return endpoints.stream()
        .flatMap(
            from ->
                endpoints.stream()
                    .filter(to -> !to.equals(from) && !twin.delivers(from, to))
                    .map(to -> from + " to " + to))
        .toList();
  }
}
