package rioja.epoch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;

/**
 * The last epoch that a region accepted.
 *
 * @param decided whether a majority is known to have accepted it
 */
public record Motion(Epoch epoch, boolean decided) {
  public Motion {
    requireNonNull(epoch);
  }

  /** Those who may vote on the next epoch. */
  List<Member> voters() {
    if (decided) {
      return epoch.members();
    }
    Stream<Member> leaving =
        epoch.electors().stream().filter(elector -> epoch.member(elector.region()).isEmpty());
    return Stream.concat(epoch.members().stream(), leaving).toList();
  }

  /** While a change of members is in doubt, it takes a majority of the old and of the new. */
  boolean carriedBy(Predicate<RegionName> agrees) {
    return Epoch.majority(epoch.members(), agrees)
        && (decided || Epoch.majority(epoch.electors(), agrees));
  }

  /** Whether the next epoch may change the members. */
  boolean membersSettled() {
    return decided || Epoch.names(epoch.members()).equals(Epoch.names(epoch.electors()));
  }

  boolean supersedes(Motion other) {
    return epoch.number() > other.epoch.number()
        || (epoch.number() == other.epoch.number() && decided && !other.decided);
  }
}
