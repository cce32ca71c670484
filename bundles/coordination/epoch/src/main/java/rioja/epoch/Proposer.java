package rioja.epoch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Holds ballots when this region wants a new epoch, and keeps out of the way of others'. */
final class Proposer {
  /** Why a new epoch is wanted. */
  enum Need {
    NONE,
    /** Other regions probably see it too, so they take turns. */
    SHARED,
    OWN
  }

  private static final long TURN_MILLIS = 300;
  private static final int MOST_TURNS = 5;
  private static final long PETITION_MILLIS = 15_000;
  private static final int MOST_PETITIONS = 16;

  private record Petition(Amendment amendment, CompletableFuture<Void> reply, long deadline) {}

  private final Voter voter;
  private final Post post;
  private final Surroundings surroundings;
  private final Tally tally;
  private final Deque<Petition> petitions = new ArrayDeque<>();
  private @Nullable Ballot ballot;

  /** The one petition that the ballot carries. */
  private @Nullable Petition moved;

  private @Nullable Long neededSince;
  private long quietUntil = Long.MIN_VALUE;
  private long highestDeclined;

  Proposer(Voter voter, Post post, Surroundings surroundings, Tally tally) {
    this.voter = voter;
    this.post = post;
    this.surroundings = surroundings;
    this.tally = tally;
  }

  CompletableFuture<Void> petition(Amendment amendment) {
    if (petitions.size() == MOST_PETITIONS) {
      throw new RefusedException(
          Reason.UNAVAILABLE, MOST_PETITIONS + " changes are waiting already; try later");
    }
    CompletableFuture<Void> reply = new CompletableFuture<>();
    petitions.add(new Petition(amendment, reply, surroundings.nowMillis() + PETITION_MILLIS));
    return reply;
  }

  void refuseAll(RefusedException cause) {
    petitions.forEach(petition -> petition.reply().completeExceptionally(cause));
    petitions.clear();
  }

  /** This region has promised another's ballot, which gets time to finish. */
  void giveWay(long now) {
    ballot = null;
    quietUntil = now + 2 * Timing.BALLOT;
  }

  /** An epoch was decided, which may have met the need. */
  void reconsider() {
    if (ballot != null && ballot.number() <= voter.vote().epoch().number()) {
      ballot = null;
    }
    neededSince = null;
    quietUntil = Long.MIN_VALUE;
  }

  /** This region has left its federation. */
  void abandon() {
    ballot = null;
    refuseAll(new RefusedException(Reason.CONFLICT, "this region has left that federation"));
    reconsider();
  }

  void promised(Epoch.Participant giver, Message.Promise promise) {
    count(promise.epoch(), open -> open.promised(giver, promise));
  }

  void accepted(RegionName acceptor, Message.Accepted accepted) {
    count(accepted.epoch(), open -> open.accepted(acceptor));
  }

  /** Going on without the decliner would cost it its locks, so the ballot begins again. */
  void declined(Message.Declined declined, long now) {
    if (ballot != null && ballot.number() == declined.epoch()) {
      highestDeclined = Math.max(highestDeclined, declined.promised());
      ballot = null;
      quietUntil = now + surroundings.random().nextLong(2 * TURN_MILLIS);
    }
  }

  void step(Need need, long now) {
    answerPetitions(now);
    if (ballot == null && due(petitions.isEmpty() ? need : Need.OWN, now)) {
      List<Member> guests =
          firstPetition().map(Petition::amendment).stream()
              .flatMap(
                  each ->
                      each instanceof Amendment.Admit admit
                          ? Stream.of(admit.newcomer())
                          : Stream.empty())
              .toList();
      long number = Math.max(voter.vote().promised(), highestDeclined) + 1;
      ballot = new Ballot(number, voter.vote().accepted(), guests, post, now);
      moved = firstPetition().orElse(null);
    }
    if (ballot != null) {
      advance(ballot, now);
    }
  }

  private void advance(Ballot open, long now) {
    open.draft(now)
        .ifPresent(
            draft -> {
              if (moved != null
                  && !moved.reply().isDone()
                  && !moved.amendment().metBy(open.base())) {
                try {
                  moved.amendment().applyTo(draft);
                } catch (RefusedException refusal) {
                  moved.reply().completeExceptionally(refusal);
                }
              }
              Epoch next = draft.finish(open.number(), surroundings.ringBuilder());
              // A large ring takes a slow board longer to find than a ballot waits.
              open.propose(next, surroundings.nowMillis());
            });
    if (open.announce()) {
      giveWay(now);
    } else if (open.overdue(now)) {
      giveWay(now + surroundings.random().nextLong(Timing.BALLOT));
    } else {
      open.ask(surroundings.nowMillis());
    }
  }

  private boolean due(Need need, long now) {
    if (need == Need.NONE || !voter.vote().isMember() || !post.hearsMajority()) {
      neededSince = null;
      return false;
    }
    if (neededSince == null) {
      neededSince = now;
    }
    RegionName self = post.self().region();
    long ahead =
        need == Need.OWN
            ? 0
            : post.contacts().stream()
                .filter(other -> other.participant().region().compareTo(self) < 0)
                .count();
    return now - Math.min(ahead, MOST_TURNS) * TURN_MILLIS >= Math.max(neededSince, quietUntil);
  }

  private void answerPetitions(long now) {
    Motion accepted = voter.vote().accepted();
    for (Petition petition : petitions) {
      if (accepted.decided() && petition.amendment().metBy(accepted.epoch())) {
        petition.reply().complete(null);
      } else if (now >= petition.deadline()) {
        petition
            .reply()
            .completeExceptionally(
                new RefusedException(
                    Reason.UNAVAILABLE,
                    "the regions did not agree in time; the change may still take effect, and can be repeated"));
      }
    }
    petitions.removeIf(petition -> petition.reply().isDone());
  }

  private Optional<Petition> firstPetition() {
    return Optional.ofNullable(petitions.peek());
  }

  private void count(long epoch, Predicate<Ballot> isNews) {
    if (ballot == null || ballot.number() != epoch) {
      tally.drop(Tally.Drop.OLD_EPOCH);
    } else if (!isNews.test(ballot)) {
      tally.drop(Tally.Drop.REPEATED);
    }
  }
}
