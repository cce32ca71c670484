package rioja.epoch;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;
import rioja.epoch.Epoch.Participant;

/**
 * One attempt to decide the epoch with a given number: first the promises, then the acceptances.
 */
final class Ballot {
  private final long number;
  private final List<Member> guests;
  private final Post post;
  private final Map<RegionName, Draft.Pledge> pledges = new TreeMap<>();
  private final Set<RegionName> acceptors = new HashSet<>();
  private Motion base;
  private @Nullable Motion proposal;
  private long deadline;
  private long askAt;

  /** The guests are asked for a promise too, so that they can be admitted. */
  Ballot(long number, Motion base, List<Member> guests, Post post, long now) {
    this.number = number;
    this.base = base;
    this.guests = guests;
    this.post = post;
    deadline = now + Timing.BALLOT;
    askAt = now;
  }

  long number() {
    return number;
  }

  /** Asks those that have not answered, again and again. */
  void ask(long now) {
    if (now < askAt) {
      return;
    }
    askAt = now + Timing.BALLOT / 4;
    if (proposal == null) {
      Stream.concat(base.voters().stream(), guests.stream())
          .filter(member -> !pledges.containsKey(member.region()))
          .forEach(member -> post.send(member, new Message.Prepare(number)));
    } else {
      Message propose = new Message.Propose(proposal.epoch());
      pledges.keySet().stream()
          .filter(region -> !acceptors.contains(region))
          .forEach(region -> post.send(region, propose));
    }
  }

  /** Says whether the promise is news. */
  boolean promised(Participant giver, Message.Promise promise) {
    if (proposal != null
        || pledges.putIfAbsent(giver.region(), new Draft.Pledge(giver, promise)) != null) {
      return false;
    }
    if (promise.accepted().supersedes(base)) {
      base = promise.accepted();
    }
    return true;
  }

  /** Says whether the acceptance is news. */
  boolean accepted(RegionName acceptor) {
    return proposal != null && acceptors.add(acceptor);
  }

  /**
   * A majority is enough, but whoever is heard is worth waiting for: leaving it out costs a
   * quarantine.
   */
  Optional<Draft> draft(long now) {
    if (proposal != null || !base.carriedBy(pledges::containsKey)) {
      return Optional.empty();
    }
    Stream<Member> expected =
        Stream.concat(
            base.voters().stream().filter(voter -> post.hears(voter.region())), guests.stream());
    return overdue(now) || expected.allMatch(member -> pledges.containsKey(member.region()))
        ? Optional.of(new Draft(base, pledges))
        : Optional.empty();
  }

  Epoch base() {
    return base.epoch();
  }

  void propose(Epoch epoch, long now) {
    proposal = new Motion(epoch, false);
    deadline = now + Timing.BALLOT;
    askAt = now;
  }

  /** Tells everyone, if the proposal has its majority, and says whether it has. */
  boolean announce() {
    if (proposal == null || !proposal.carriedBy(acceptors::contains)) {
      return false;
    }
    Message decided = new Message.Decided(proposal.epoch());
    Stream.concat(Epoch.names(proposal.voters()).stream(), pledges.keySet().stream())
        .distinct()
        .forEach(region -> post.send(region, decided));
    return true;
  }

  boolean overdue(long now) {
    return now >= deadline;
  }
}
