package rioja.epoch;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;
import rioja.epoch.Epoch.Participant;
import rioja.epoch.Message.Accepted;
import rioja.epoch.Message.Decided;
import rioja.epoch.Message.Declined;
import rioja.epoch.Message.Letter;
import rioja.epoch.Message.Prepare;
import rioja.epoch.Message.Promise;
import rioja.epoch.Message.Propose;
import rioja.epoch.Message.Pulse;
import rioja.platform.RefusedException;

/**
 * One run of a region's part in its federation. It has no thread or clock of its own. Its owner
 * calls {@link #step} after anything else, and at least every {@link Timing#STEP}.
 */
public final class Coordinator {
  private final Surroundings surroundings;
  private final Tally tally = new Tally();
  private final Voter voter;
  private final Post post;
  private final Proposer proposer;
  private final Warden warden;
  private final Secretary secretary;
  private long pulseAt;

  public Coordinator(Vote vote, Surroundings surroundings) {
    this.surroundings = surroundings;
    voter = new Voter(vote, surroundings);
    post =
        new Post(
            new Participant(vote.region(), Incarnation.random(surroundings.random())),
            voter,
            surroundings,
            tally);
    proposer = new Proposer(voter, post, surroundings, tally);
    warden = new Warden(voter, post, surroundings, tally);
    secretary = new Secretary(voter, post, proposer, warden, surroundings, tally);
    pulseAt = surroundings.nowMillis();
  }

  /** Takes claims for locks. */
  public Warden warden() {
    return warden;
  }

  /** Takes operators' commands. */
  public Secretary secretary() {
    return secretary;
  }

  public void receive(Envelope envelope) {
    if (envelope.sender().region().equals(post.self().region()) || !secretary.lets(envelope)) {
      tally.drop(Tally.Drop.FOREIGN);
      return;
    }
    post.note(envelope, surroundings.nowMillis());
    hear(envelope.sender(), envelope.message());
  }

  /** Counts a message that could not be read. */
  public void receiveMalformed() {
    tally.drop(Tally.Drop.MALFORMED);
  }

  public void step() {
    post.forgetSilent(surroundings.nowMillis());
    do {
      proposer.step(warden.need(), surroundings.nowMillis());
    } while (hearSelf());
    boolean news = warden.step();
    warden.refusal().ifPresent(proposer::refuseAll);
    long now = surroundings.nowMillis();
    if (news || now >= pulseAt) {
      pulseAt = now + Timing.PULSE;
      pulse();
    }
  }

  /** Fails all that waits. Holds just run out, since their clients may still believe in them. */
  public void retire(RefusedException cause) {
    proposer.refuseAll(cause);
    warden.retire(cause);
  }

  private boolean hearSelf() {
    Optional<Message> next = post.nextToSelf();
    next.ifPresent(message -> hear(post.self(), message));
    return next.isPresent();
  }

  private void hear(Participant sender, Message message) {
    if (message instanceof Pulse pulse) {
      hearPulse(sender, pulse);
    } else if (message instanceof Letter letter) {
      hearLetter(sender, letter);
    } else if (message instanceof Prepare prepare) {
      promise(sender, prepare.epoch());
    } else if (message instanceof Promise promise) {
      proposer.promised(sender, promise);
    } else if (message instanceof Propose propose) {
      accept(sender, propose.epoch());
    } else if (message instanceof Accepted accepted) {
      proposer.accepted(sender.region(), accepted);
    } else if (message instanceof Declined declined) {
      proposer.declined(declined, surroundings.nowMillis());
    } else if (message instanceof Decided decided) {
      learn(decided.epoch());
    }
  }

  private void hearPulse(Participant sender, Pulse pulse) {
    Motion accepted = voter.vote().accepted();
    if (accepted.decided() && accepted.epoch().number() > pulse.epoch()) {
      post.send(sender.region(), new Decided(accepted.epoch()));
    }
    Message.Beat beat = pulse.beat();
    if (beat != null) {
      sessionWith(sender, pulse.epoch()).ifPresent(session -> session.hear(sender.region(), beat));
    }
  }

  private void hearLetter(Participant sender, Letter letter) {
    sessionWith(sender, letter.epoch()).ifPresent(session -> session.hear(sender.region(), letter));
  }

  /** A message from within an epoch shows that it was decided, and may well overtake that news. */
  private Optional<Session> sessionWith(Participant sender, long epoch) {
    Motion accepted = voter.vote().accepted();
    if (!accepted.decided() && accepted.epoch().number() == epoch) {
      learn(accepted.epoch());
    }
    Optional<Session> session =
        warden.session().filter(open -> open.epoch() == epoch && open.includes(sender));
    if (session.isEmpty()) {
      tally.drop(Tally.Drop.OLD_EPOCH);
    }
    return session;
  }

  private void promise(Participant asker, long number) {
    if (!voter.promise(number, asker.incarnation())) {
      decline(asker, number);
    } else if (voter.vote().epoch().number() == number) {
      tally.drop(Tally.Drop.REPEATED);
    } else {
      if (!asker.equals(post.self())) {
        proposer.giveWay(surroundings.nowMillis());
      }
      post.send(asker.region(), warden.suspend(number));
    }
  }

  private void accept(Participant asker, Epoch epoch) {
    if (voter.accept(epoch, asker.incarnation())) {
      post.send(asker.region(), new Accepted(epoch.number()));
    } else {
      decline(asker, epoch.number());
    }
  }

  private void decline(Participant asker, long number) {
    tally.drop(Tally.Drop.OLD_EPOCH);
    post.send(asker.region(), new Declined(number, voter.vote().promised()));
  }

  private void learn(Epoch epoch) {
    if (!voter.learn(epoch)) {
      tally.drop(
          epoch.number() < voter.vote().epoch().number()
              ? Tally.Drop.OLD_EPOCH
              : Tally.Drop.REPEATED);
      return;
    }
    warden.resume();
    proposer.reconsider();
    pulseAt = Long.MIN_VALUE;
    surroundings.record(
        "epoch",
        "epoch %d has the members %s, the ring %s and the provider %s"
            .formatted(
                epoch.number(),
                Epoch.names(epoch.members()),
                epoch.order(),
                Objects.toString(epoch.provider(), "none")));
  }

  private void pulse() {
    Motion accepted = voter.vote().accepted();
    if (accepted.decided() && !voter.vote().isMember()) {
      return;
    }
    long known = accepted.epoch().number() - (accepted.decided() ? 0 : 1);
    List<RegionName> hears = Epoch.names(accepted.voters()).stream().filter(post::hears).toList();
    for (Member other : accepted.voters()) {
      if (!other.region().equals(post.self().region())) {
        post.send(
            other,
            new Pulse(
                known, hears, warden.granting(), warden.beatFor(other.region()).orElse(null)));
      }
    }
  }
}
