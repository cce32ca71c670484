package rioja.coordination.federation;

import java.util.List;
import java.util.Objects;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;

/**
 * A region of a federation.
 *
 * @param seats the boards on which its CNMS may be found, the active one first
 * @param chassis those that it manages, by its own site file; none until it has said
 */
public record Member(RegionName region, List<BoardAddress> seats, List<ManagedChassis> chassis) {
  public static final int MOST_SEATS = 8;
  public static final int MOST_CHASSIS = 254;

  public Member {
    Objects.requireNonNull(region, "a member needs a region");
    seats = List.copyOf(seats);
    if (seats.size() > MOST_SEATS) {
      throw new IllegalArgumentException("a member has at most " + MOST_SEATS + " seats");
    }
    chassis = List.copyOf(Objects.requireNonNullElse(chassis, List.of()));
    if (chassis.size() > MOST_CHASSIS) {
      throw new IllegalArgumentException("a member has at most " + MOST_CHASSIS + " chassis");
    }
  }

  /** A member that has named no chassis. */
  public Member(RegionName region, List<BoardAddress> seats) {
    this(region, seats, List.of());
  }
}
