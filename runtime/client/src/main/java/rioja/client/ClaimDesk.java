package rioja.client;

import java.time.Duration;
import java.util.Optional;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.Hold;
import rioja.http.documents.ClaimAnswer;
import rioja.http.documents.ProblemException;
import rioja.http.documents.Removal;

/**
 * One claim at one board. A claim ends with its CNMS's term, so its requests go straight there and
 * never wait for a search among the boards.
 */
record ClaimDesk(BoardClient board, Claim claim) {
  /** Beyond a poll's own wait. It is also how soon a frozen board is noticed. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** Gives nothing if the claim is still waiting after this time. */
  Optional<Grant> poll(Duration wait) {
    Request request =
        Request.bare("PUT", path())
            .with("owner", claim.owner())
            .with("waitMillis", wait.toMillis())
            .within(wait.plus(PATIENCE));
    Deadline asked = Deadline.in(Duration.ZERO);
    return Optional.ofNullable(board.call(request, Shape.one(ClaimAnswer.class)).hold())
        .map(hold -> new Grant(hold, asked));
  }

  Grant renew() {
    Deadline asked = Deadline.in(Duration.ZERO);
    Request request = Request.post(path() + "/renew").within(PATIENCE);
    return new Grant(board.call(request, Shape.one(Hold.class)), asked);
  }

  /** Whether the board was told. If it was not, the claim lapses by itself. */
  boolean release() {
    try {
      board.call(Request.bare("DELETE", path()).within(PATIENCE), Shape.one(Removal.class));
      return true;
    } catch (ProblemException e) {
      return false;
    }
  }

  private String path() {
    return "/locks/" + claim.lock() + "/claims/" + claim.id();
  }
}
