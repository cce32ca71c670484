package rioja.epoch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.Member;
import rioja.coordination.provider.ProviderName;

/**
 * What a region must remember, and stores before it answers.
 *
 * @param promised it takes part in no epoch with a lower number
 * @param proposer the only one from which it accepts an epoch with that number
 */
public record Vote(
    FederationId federation,
    RegionName region,
    long promised,
    @Nullable Incarnation proposer,
    Motion accepted) {
  public Vote {
    requireNonNull(federation);
    requireNonNull(region);
    requireNonNull(accepted);
  }

  /** A new region's. It need not be stored until the region first locks or joins. */
  public static Vote first(RegionName region, RandomGenerator random) {
    return alone(region, 0, ProviderName.DEFAULT, 0, random);
  }

  /**
   * A region that is alone follows its site file. Others know a member by the name it joined under.
   */
  public Vote named(RegionName name, RandomGenerator random) {
    return name.equals(region) || !isAlone()
        ? this
        : alone(name, promised, epoch().wantedProvider(), Timing.QUARANTINE, random);
  }

  static Vote alone(
      RegionName region,
      long number,
      ProviderName wanted,
      long quarantineMillis,
      RandomGenerator random) {
    Epoch blank =
        Epoch.blank(number, List.of(new Member(region, List.of())), wanted, quarantineMillis);
    return new Vote(FederationId.random(random), region, number, null, new Motion(blank, true));
  }

  public boolean isLaterThan(Vote other) {
    return promised > other.promised
        || (promised == other.promised
            && federation.equals(other.federation)
            && accepted.supersedes(other.accepted));
  }

  Epoch epoch() {
    return accepted.epoch();
  }

  boolean isMember() {
    return epoch().member(region).isPresent();
  }

  boolean isAlone() {
    return isMember() && accepted.voters().size() == 1;
  }
}
