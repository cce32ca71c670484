package rioja.cluster.region;

import java.util.List;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;

/**
 * What is wrong with the hardware of a region.
 *
 * @param silent the chassis that did not answer. Pairs that need one of them are not judged.
 * @param pairs the number of ordered pairs of endpoints that were judged
 * @param unreachable counts pairs, while one example may stand for many
 * @param cycles of channel dependencies
 * @param differences from the site file
 */
public record CheckReport(
    List<ChassisName> read,
    List<ChassisName> silent,
    long pairs,
    Findings unreachable,
    Findings cycles,
    Findings duplicateIds,
    Findings differences) {
  /** How many faults of one kind there are, with a sentence on each of the first few. */
  public record Findings(long count, List<String> examples) {
    /** The most examples. */
    public static final int LIMIT = 50;

    public Findings {
      examples = List.copyOf(examples);
    }
  }

  public CheckReport {
    read = List.copyOf(read);
    silent = List.copyOf(silent);
  }

  /** Whether every chassis answered and nothing was found. */
  public boolean passed() {
    return silent.isEmpty()
        && Stream.of(unreachable, cycles, duplicateIds, differences).allMatch(f -> f.count() == 0);
  }
}
