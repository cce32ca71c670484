package rioja.coordination.federation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;
import rioja.coordination.provider.ProviderName;

/**
 * A federation, as one region sees it.
 *
 * @param epoch 0 until the region first needs one
 * @param provider the one in force, or null if there is none
 * @param wantedProvider differs from {@code provider} while a region lacks it
 * @param ring the regions that take part in the epoch, in the order in which requests pass them
 * @param hindrance why this region grants no lock at the moment, or null if it does
 * @param messages counted since this board became the active CNMS
 */
public record FederationState(
    RegionName region,
    long epoch,
    @Nullable ProviderName provider,
    ProviderName wantedProvider,
    List<MemberState> members,
    List<RegionName> ring,
    Costs costs,
    @Nullable String hindrance,
    Messages messages) {
  /** How a member stands. */
  public enum Standing {
    /** It takes part in the epoch. */
    ACTIVE,
    /** It is heard, but takes no part yet. */
    JOINING,
    SILENT
  }

  /**
   * One member.
   *
   * @param sent the provider's messages that this region has sent to it
   */
  public record MemberState(
      RegionName region, List<BoardAddress> seats, Standing standing, long sent) {}

  /**
   * What this region has sent, and what it has dropped.
   *
   * @param provider the provider's messages to other regions, without repeats
   * @param epochs pulses, and the messages that agree on an epoch
   * @param foreign from another federation
   */
  public record Messages(
      long provider, long epochs, long malformed, long repeated, long oldEpoch, long foreign) {}
}
