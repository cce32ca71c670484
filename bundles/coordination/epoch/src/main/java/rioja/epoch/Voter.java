package rioja.epoch;

import java.util.List;
import rioja.coordination.federation.FederationId;

/** Keeps a region's vote. This is the acceptor of Paxos, with an epoch's number as its ballot. */
final class Voter {
  /** Puts a region that goes alone ahead of the epochs that the others may have had without it. */
  private static final long LEAP = 1000;

  private final Surroundings surroundings;
  private Vote vote;

  Voter(Vote vote, Surroundings surroundings) {
    this.vote = vote;
    this.surroundings = surroundings;
  }

  Vote vote() {
    return vote;
  }

  /** Says whether the promise stands. It may have been given before. */
  boolean promise(long number, Incarnation proposer) {
    if (number > vote.promised()) {
      keep(new Vote(vote.federation(), vote.region(), number, proposer, vote.accepted()));
    }
    return promised(number, proposer);
  }

  boolean accept(Epoch epoch, Incarnation proposer) {
    boolean promised = promised(epoch.number(), proposer);
    if (promised) {
      adopt(new Motion(epoch, false));
    }
    return promised;
  }

  /** Says whether the decision is news. */
  boolean learn(Epoch epoch) {
    return adopt(new Motion(epoch, true));
  }

  /** The promised number stays, so the host's epochs move past it and no fencing number falls. */
  void enter(FederationId host) {
    Epoch none = Epoch.blank(0, List.of(), vote.epoch().wantedProvider(), 0);
    keep(new Vote(host, vote.region(), vote.promised(), null, new Motion(none, true)));
  }

  void goAlone() {
    keep(
        Vote.alone(
            vote.region(),
            vote.promised() + LEAP,
            vote.epoch().wantedProvider(),
            Timing.QUARANTINE,
            surroundings.random()));
  }

  private boolean promised(long number, Incarnation proposer) {
    return number == vote.promised() && proposer.equals(vote.proposer());
  }

  private boolean adopt(Motion motion) {
    boolean news = motion.supersedes(vote.accepted());
    if (news) {
      long number = motion.epoch().number();
      Incarnation proposer = number > vote.promised() ? null : vote.proposer();
      keep(
          new Vote(
              vote.federation(),
              vote.region(),
              Math.max(number, vote.promised()),
              proposer,
              motion));
    }
    return news;
  }

  private void keep(Vote next) {
    surroundings.save(next);
    vote = next;
  }
}
