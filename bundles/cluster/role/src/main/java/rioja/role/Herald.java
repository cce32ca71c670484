package rioja.role;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.fabric.Term;

/** Tells the surroundings of the role and the alarms, when they differ from what was last told. */
final class Herald {
  private record News(RoleState state, Optional<Tenure> tenure, boolean peerFenced) {}

  private final Surroundings surroundings;
  private @Nullable News told;
  private @Nullable List<Alarm> raised;

  Herald(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  void tell(RoleState state, Optional<Tenure> tenure) {
    News news = new News(state, tenure, tenure.map(Tenure::peerFenced).orElse(false));
    if (!news.equals(told)) {
      told = news;
      surroundings.changed(state, tenure);
    }
  }

  void raise(List<Alarm> alarms) {
    if (!alarms.equals(raised)) {
      raised = alarms;
      surroundings.setAlarms(alarms);
    }
  }

  void took(Seat seat, Bid.Won won, boolean byForce) {
    String board = seat.own().name().text();
    String message = board + " is primary in term " + won.term();
    if (!byForce) {
      surroundings.record("elected", board, message);
      return;
    }
    Seat.Post peer = seat.peer().orElseThrow();
    String fence = won.lockedOut() ? " is locked out at " : " has yet to be locked out at ";
    surroundings.record("takeover", board, message + "; " + peer.name() + fence + peer.uplink());
  }

  void left(Seat seat, Term term, String why) {
    String board = seat.own().name().text();
    surroundings.record("stepped-down", board, board + " gave up term " + term + ": " + why);
  }

  void readmitted(Seat seat) {
    seat.peer()
        .map(peer -> peer.name().text())
        .ifPresent(peer -> surroundings.record("standby-joined", peer, peer + " is standby"));
  }
}
