package rioja.client;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rioja.cluster.upgrade.Replacement;
import rioja.cluster.upgrade.Replacement.State;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;

/** The replacement of one board. */
public final class ReplacementClient {
  private static final Duration LOOK = Duration.ofMillis(500);
  private static final Shape<Replacement> SHAPE = Shape.one(Replacement.class);

  private final Courier courier;
  private final BoardName board;

  ReplacementClient(Courier courier, BoardName board) {
    this.courier = courier;
    this.board = board;
  }

  /** Revokes the dead board's certificates, and lets its spare join. */
  public Replacement begin() {
    return courier.change(null, Request.post("/replacement").with("board", board), SHAPE);
  }

  public Replacement status() {
    return courier.ask(null, Request.get("/replacement").with("board", board), SHAPE);
  }

  /** Returns once the spare is in service and has its role, and tells what it waits for. */
  public Replacement await(Duration timeout, Consumer<Replacement> listener) {
    Deadline deadline = Deadline.in(timeout);
    Optional<Replacement> last = Optional.empty();
    do {
      Optional<Replacement> now = look();
      if (now.isPresent() && !now.equals(last)) {
        last = now;
        if (isDone(now.get())) {
          return now.get();
        }
        listener.accept(now.get());
      }
      Deadline.in(LOOK).orSooner(deadline).sleep();
    } while (!deadline.passed());
    throw Kind.TIMEOUT.because(
        "the spare %s is not ready (%s); it may still join, see 'rioja status'"
            .formatted(board, last.map(Replacement::detail).orElse("no board answers")));
  }

  private boolean isDone(Replacement now) {
    if (now.state() == State.STUCK || now.state() == State.REVOKED) {
      throw Kind.CONFLICT.because(board + " cannot join: " + now.detail());
    }
    return now.state() == State.IN_SERVICE;
  }

  /** The board that is asked may be the spare, and restarting. */
  private Optional<Replacement> look() {
    try {
      Replacement now = status();
      return Optional.of(
          now.state() != State.IN_SERVICE || hasItsRole()
              ? now
              : new Replacement(
                  board,
                  State.CATCHING_UP,
                  "it has no role yet; see 'rioja alarms'",
                  now.revoked()));
    } catch (ProblemException e) {
      if (!Courier.passing(e)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private boolean hasItsRole() {
    return BoardStatus.chassisOf(board).isEmpty()
        || courier.ask(null, chosen -> chosen.status().chassis()).stream()
            .flatMap(roles -> Stream.of(roles.primary(), roles.standby()))
            .anyMatch(board::equals);
  }
}
