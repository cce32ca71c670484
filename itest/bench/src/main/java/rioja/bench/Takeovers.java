package rioja.bench;

import java.util.List;

/**
 * The runs with one kind of fault.
 *
 * @param routeChanges the sum over the takeovers that had no hot-plug
 */
record Takeovers(Drill.Fault fault, List<Drill.HotPlug> hotPlugs, long routeChanges) {
  /** The figures, beside the peer's if it ran. Its median is the target for ours. */
  List<Metric> metrics(List<OpenSm.Handover> others) {
    String prefix = fault.label();
    Samples ours = new Samples(hotPlugs.stream().map(Drill.HotPlug::millis).toList());
    Metric median = Metric.of(prefix + "Median", ours.median(), "ms");
    Metric min = Metric.of(prefix + "Min", ours.min(), "ms");
    Metric max = Metric.of(prefix + "Max", ours.max(), "ms");
    Metric changes = Metric.of(prefix + "RouteChanges", routeChanges, "entries").atMost(0);
    long pairs = hotPlugs.stream().mapToLong(Drill.HotPlug::pairsMoved).sum();
    Metric moved = Metric.of(prefix + "PairsMoved", pairs, "pairs").atMost(0);
    if (others.isEmpty()) {
      return List.of(median, min, max, changes, moved);
    }
    Samples theirs = new Samples(others.stream().map(run -> run.upS() * 1000).toList());
    return List.of(
        median.beside(theirs.median()).atMost(theirs.median()),
        min.beside(theirs.min()),
        max.beside(theirs.max()),
        changes.beside(others.stream().mapToLong(OpenSm.Handover::entriesChanged).sum()),
        moved);
  }
}
