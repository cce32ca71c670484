package rioja.epoch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Costs;
import rioja.coordination.federation.Member;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.ProviderName;

/**
 * All that the regions agree on, until one of them fails or an operator changes something.
 *
 * @param electors the members before this epoch, whose majority is needed too until it is decided
 * @param ring those that take part
 * @param carried the locks that were held when it began, and that nobody asks for until they are
 *     free
 * @param quarantineMillis for how long no lock is asked for, since a silent region may hold any
 */
public record Epoch(
    long number,
    List<Member> members,
    List<Member> electors,
    List<Participant> ring,
    @Nullable ProviderName provider,
    ProviderName wantedProvider,
    Costs costs,
    List<Carried> carried,
    long quarantineMillis) {
  /** A region, in the run of its coordinator that promised. */
  public record Participant(RegionName region, Incarnation incarnation) {
    public Participant {
      requireNonNull(region);
      requireNonNull(incarnation);
    }
  }

  /** A lock, and the region that holds it. */
  public record Carried(LockName lock, RegionName region) {
    public Carried {
      requireNonNull(lock);
      requireNonNull(region);
    }
  }

  public Epoch {
    requireNumber(number);
    members = List.copyOf(members);
    electors = List.copyOf(electors);
    ring = List.copyOf(ring);
    requireNonNull(wantedProvider);
    requireNonNull(costs);
    carried = List.copyOf(carried);
  }

  /** An epoch that needs no ballot, because nobody takes part in it. */
  static Epoch blank(
      long number, List<Member> members, ProviderName wanted, long quarantineMillis) {
    return new Epoch(
        number, members, members, List.of(), null, wanted, Costs.NONE, List.of(), quarantineMillis);
  }

  static void requireNumber(long number) {
    if (number < 0 || number > Fence.HIGHEST_EPOCH) {
      throw new IllegalArgumentException("no epoch has the number " + number);
    }
  }

  static boolean majority(List<Member> body, Predicate<RegionName> agrees) {
    int agreeing = 0;
    for (Member member : body) {
      agreeing += agrees.test(member.region()) ? 1 : 0;
    }
    return 2 * agreeing > body.size();
  }

  static List<RegionName> names(List<Member> body) {
    return body.stream().map(Member::region).toList();
  }

  Optional<Member> member(RegionName region) {
    return members.stream().filter(member -> member.region().equals(region)).findAny();
  }

  List<RegionName> order() {
    return ring.stream().map(Participant::region).toList();
  }
}
