package rioja.grid.core;

import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.platform.BoardName;

/**
 * Where a part is.
 *
 * @param share set instead of {@code agency} while a neighbour has it
 * @param rate its units a second, or 0 until that is known
 * @param answered the number of the last {@link Assignment.Call} that its agency has answered
 */
public record Post(
    @Nullable BoardName agency,
    @Nullable Share share,
    boolean delivered,
    double rate,
    int answered) {
  /**
   * What a neighbour was handed.
   *
   * @param power what that takes of the neighbour's total
   */
  public record Share(RegionName region, String name, long power) {}

  public static Post at(BoardName agency) {
    return new Post(agency, null, false, 0, 0);
  }

  public static Post abroad(Share share) {
    return new Post(null, share, false, 0, 0);
  }

  /** The board's or the region's name. */
  public String place() {
    return share == null ? String.valueOf(agency) : share.region().text();
  }
}
