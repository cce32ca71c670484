package rioja.grid.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.fabric.DeviceName;
import rioja.platform.BoardName;

/**
 * What a region can compute with. Each {@code power} is cores times speed.
 *
 * @param power of its own agencies that take work
 * @param neighbours each as one total
 */
public record ResourceTree(
    long power, long freePower, List<Agency> agencies, List<Neighbour> neighbours) {
  /** How an agency stands. */
  public enum State {
    READY,
    OVERLOADED,
    DRAINING,
    DRAINED,
    AWAY
  }

  /**
   * A board that runs parts.
   *
   * @param endpoint its place in the fabric, or null
   */
  public record Agency(
      BoardName board,
      State state,
      Capacity capacity,
      Capacity free,
      int parts,
      @Nullable DeviceName endpoint) {}

  /** Another region of the federation. */
  public record Neighbour(RegionName region, long power, long freePower) {}

  public ResourceTree {
    agencies = List.copyOf(agencies);
    neighbours = List.copyOf(neighbours);
  }
}
