package rioja.coordination.federation;

import java.util.List;
import java.util.Objects;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;

/**
 * A region of a federation.
 *
 * @param seats the boards on which its CNMS may be found, the active one first
 */
public record Member(RegionName region, List<BoardAddress> seats) {
  public static final int MOST_SEATS = 8;

  public Member {
    Objects.requireNonNull(region, "a member needs a region");
    seats = List.copyOf(seats);
    if (seats.size() > MOST_SEATS) {
      throw new IllegalArgumentException("a member has at most " + MOST_SEATS + " seats");
    }
  }
}
