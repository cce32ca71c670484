package rioja.epoch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    requireQuarantine(quarantineMillis);
    requireSound(members, ring, carried);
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

  static void requireQuarantine(long millis) {
    if (millis < 0 || millis > Timing.QUARANTINE) {
      throw new IllegalArgumentException("no quarantine lasts " + millis + " ms");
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

  /** An epoch is stored before it is used, so a fault in it would outlast every restart. */
  private static void requireSound(
      List<Member> members, List<Participant> ring, List<Carried> carried) {
    Set<RegionName> all = new HashSet<>(names(members));
    Set<RegionName> taking = ring.stream().map(Participant::region).collect(toSet());
    if (all.size() < members.size() || taking.size() < ring.size()) {
      throw new IllegalArgumentException("an epoch names a region twice");
    }
    if (!ring.isEmpty() && !(all.containsAll(taking) && majority(members, taking::contains))) {
      throw new IllegalArgumentException("an epoch's ring must be a majority of its members");
    }
    if (!carried.stream().map(Carried::region).allMatch(taking::contains)) {
      throw new IllegalArgumentException("only a region in the ring can carry a lock");
    }
  }
}
