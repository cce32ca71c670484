package rioja.role;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;
import rioja.role.Election.Suspension;

/**
 * This board's stance and the tenure that goes with it. The election decides when to lead or give
 * way; this does what each change entails, in a safe order. Times are awake times.
 */
final class OwnRole {
  private final Mport mport;
  private final Terms terms;
  private final OwnPort port;
  private final PortRounds rounds;
  private final Patience patience;
  private final Handover handover;
  private final Herald herald;
  private Stance stance = Stance.STARTING;
  private @Nullable GuardedTenure tenure;
  private @Nullable Suspension resuming;

  OwnRole(
      Mport mport,
      Terms terms,
      OwnPort port,
      PortRounds rounds,
      Patience patience,
      Handover handover,
      Herald herald) {
    this.mport = mport;
    this.terms = terms;
    this.port = port;
    this.rounds = rounds;
    this.patience = patience;
    this.handover = handover;
    this.herald = herald;
  }

  Stance stance() {
    return stance;
  }

  Optional<GuardedTenure> tenure() {
    return Optional.ofNullable(tenure);
  }

  boolean leading() {
    return tenure != null;
  }

  boolean resuming() {
    return resuming != null;
  }

  /** Steps down if the term is news. */
  void learn(Seat seat, Term term, long now) {
    if (terms.learn(term)) {
      // This also ends a yield, which holds for one term only.
      Stance next = stance == Stance.STARTING ? stance : Stance.STANDBY;
      stepDown(seat, next, "term " + term + " has begun", now);
    }
  }

  /** Hearing a primary does not take back a yield. */
  void follow() {
    if (stance == Stance.STARTING) {
      stance = Stance.STANDBY;
    }
  }

  /** For a board that does not lead. One that does must {@link #stepDown}. */
  void yieldToPeer(long now) {
    stance = Stance.YIELDING;
    patience.restart(now);
  }

  void beginTenure(Term term, boolean peerFenced, long now) {
    terms.learn(term);
    tenure = new GuardedTenure(term, mport, peerFenced);
    stance = Stance.PRIMARY;
    handover.restart(now);
  }

  void stepDown(Seat seat, Stance next, String why, long now) {
    stance = next;
    patience.restart(now);
    GuardedTenure ending = tenure;
    if (ending != null) {
      endTenure(seat, ending, now);
      herald.left(seat, ending.term(), why);
    }
  }

  /** Ends the tenure but keeps the stance, since the next election is to carry the term on. */
  Optional<Suspension> suspend(Seat seat, long now) {
    if (tenure == null) {
      return Optional.ofNullable(resuming);
    }
    Suspension suspension = new Suspension(tenure.term(), tenure.peerFenced());
    endTenure(seat, tenure, now);
    return Optional.of(suspension);
  }

  void resume(Suspension suspension) {
    terms.learn(suspension.term());
    resuming = suspension;
  }

  /** Returns false while the adapter is still to come; the peer is bearing that silence. */
  boolean finishResuming(long now) {
    Suspension suspension = resuming;
    if (suspension == null) {
      return true;
    }
    boolean current = suspension.term().equals(terms.highest());
    if (current && !port.usable() && now < Timing.USUAL_PAUSE_MILLIS) {
      return false;
    }
    resuming = null;
    if (current
        && port.tag().map(tag -> tag.term(terms.highest())).equals(Optional.of(terms.highest()))) {
      beginTenure(suspension.term(), suspension.peerFenced(), now);
    }
    return true;
  }

  /** The port is put right before the peer is told, since the peer then lifts its lockout. */
  private void endTenure(Seat seat, GuardedTenure ending, long now) {
    ending.end();
    tenure = null;
    port.suspectStaleWrites();
    rounds.hurry();
    rounds.run(seat, false, false, now);
  }
}
