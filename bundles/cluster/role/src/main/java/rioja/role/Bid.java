package rioja.role;

import java.util.Collection;
import java.util.Optional;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.Mport;

/** One attempt to take a term. The board may be frozen between any two of its transactions. */
record Bid(Seat seat, Mport mport, Terms terms) {
  /** How a bid ended. */
  sealed interface Outcome {}

  /** The term is this board's, saved and in the tags. */
  record Won(Term term, boolean lockedOut) implements Outcome {}

  /** A switch holds a term that this board had not heard of. */
  record Outbid(Term later) implements Outcome {}

  /** Another cold starter holds a host lock. */
  record Contested() implements Outcome {}

  /** This board's own switch does not answer. */
  record CutOff() implements Outcome {}

  /** For a lone controller, which leads even with no fabric. */
  Won unopposed() {
    Passage passage = new Passage(seat, mport);
    passage.follow();
    return new Won(claim(passage), false);
  }

  /** For a board whose peer has yielded. */
  Outcome byConsent() {
    Passage passage = new Passage(seat, mport);
    passage.follow();
    return obstacle(passage).orElseGet(() -> confirm(new Won(claim(passage), false)));
  }

  /** For a board whose peer may still believe that it leads. */
  Outcome byForce(Collection<SwitchDriver> drivers, boolean breakLocks) {
    Passage passage = new Passage(seat, mport);
    passage.force(drivers, breakLocks);
    Optional<Outcome> obstacle = obstacle(passage);
    if (obstacle.isPresent()) {
      passage.release();
      return obstacle.get();
    }
    boolean lockedOut = passage.lockOutPeer();
    Term term = claim(passage);
    passage.release();
    return confirm(new Won(term, lockedOut));
  }

  private Optional<Outcome> obstacle(Passage passage) {
    Term highest = passage.highestTerm(terms.highest());
    if (highest.isAfter(terms.highest())) {
      return Optional.of(new Outbid(highest));
    }
    if (passage.contested()) {
      return Optional.of(new Contested());
    }
    return passage.isEmpty() ? Optional.of(new CutOff()) : Optional.empty();
  }

  private Term claim(Passage passage) {
    Term term = seat.termAfter(passage.highestTerm(terms.highest()));
    terms.save(term);
    passage.stamp(term);
    return term;
  }

  /** A peer that acted meanwhile has locked this board out, or left a later tag. */
  private Outcome confirm(Won won) {
    Passage passage = new Passage(seat, mport);
    passage.follow();
    Term highest = passage.highestTerm(won.term());
    if (highest.isAfter(won.term())) {
      return new Outbid(highest);
    }
    return passage.isEmpty() ? new CutOff() : won;
  }
}
