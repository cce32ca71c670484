package rioja.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import rioja.cluster.access.UserRole;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.Inventory;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.cluster.upgrade.Upgrades;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;

/** The code that a region's boards run. An empty list of boards means all. */
public final class UpgradeClient {
  /** Every board fetches the release before a plan is answered. */
  private static final Duration DISTRIBUTION = Duration.ofMinutes(30);

  /** The board that is asked may be restarting, and so may the next. */
  private static final Duration OUTAGE = Duration.ofMinutes(2);

  /** A slow board is short of breath while it unpacks a release. */
  private static final Duration SILENCE = Duration.ofSeconds(30);

  private static final Duration LOOK = Duration.ofMillis(200);
  private static final Shape<Rollout> ROLLOUT = Shape.one(Rollout.class);

  /** A release, and the board that keeps it. */
  public record Uploaded(BoardClient board, ReleaseId release) {
    public List<BoardPlan> plan(List<BoardName> boards) {
      return Courier.watched(board, request("plan", boards), Shape.list(BoardPlan.class), SILENCE);
    }

    public Rollout apply(List<BoardName> boards, UpgradeOptions options) {
      return Courier.watched(
          board,
          request("apply", boards)
              .with("canary", options.canary())
              .with("group", options.group())
              .with("inPlace", options.inPlace())
              .with("allowDowngrade", options.allowDowngrade())
              .with("deadlineMillis", options.deadlineMillis())
              .with("soakMillis", options.soakMillis()),
          ROLLOUT,
          SILENCE);
    }

    private Request request(String verb, List<BoardName> boards) {
      return among(boards, Request.post("/releases/" + release.digest() + "/" + verb))
          .within(DISTRIBUTION);
    }
  }

  private final Courier courier;

  UpgradeClient(Courier courier) {
    this.courier = courier;
  }

  public Uploaded upload(Path archive) {
    byte[] content = read(archive);
    return courier.ask(
        null,
        chosen -> {
          BoardClient board = chosen.board();
          // A refusal in the middle of a large body would look like a broken connection.
          if (!board.whoAmI().role().includes(UserRole.ADMIN)) {
            throw Kind.FORBIDDEN.because("a release needs the role admin");
          }
          Request request =
              new Request(
                  "POST",
                  "/releases",
                  new Request.Body("application/java-archive", () -> content),
                  DISTRIBUTION);
          return new Uploaded(
              board, Courier.watched(board, request, Shape.one(ReleaseId.class), SILENCE));
        });
  }

  public UpgradeStatus status() {
    return courier.ask(null, Request.get("/upgrade"), Shape.one(UpgradeStatus.class));
  }

  /** Shows each state of a rollout until it is at rest or another has begun, and gives its last. */
  public Rollout follow(Rollout begun, Consumer<UpgradeStatus> listener) {
    Rollout last = begun;
    for (Deadline patience = Deadline.in(OUTAGE); !last.atRest(); Deadline.in(LOOK).sleep()) {
      try {
        UpgradeStatus now = status();
        if (now.rollout() == null || !now.rollout().id().equals(begun.id())) {
          throw Kind.CONFLICT.because(
              "this upgrade has ended and another has begun; see 'rioja upgrade status'");
        }
        last = now.rollout();
        listener.accept(now);
        patience = Deadline.in(OUTAGE);
      } catch (ProblemException e) {
        if (!Courier.passing(e) || patience.passed()) {
          throw e;
        }
      }
    }
    return last;
  }

  public Rollout pause() {
    return command("pause");
  }

  public Rollout resume() {
    return command("resume");
  }

  public Rollout abort() {
    return command("abort");
  }

  public Rollout undo() {
    return command("undo");
  }

  public Inventory bundles(List<BoardName> boards) {
    return courier.ask(null, among(boards, Request.get("/bundles")), Shape.one(Inventory.class));
  }

  /** It may be repeated, as it must be if it takes the API away from the board that was asked. */
  public Inventory.Board setFeature(BoardName board, String feature, boolean wanted) {
    Request request =
        Request.bare(wanted ? "PUT" : "DELETE", "/features/" + Request.segment(feature))
            .with("board", board);
    return courier.ask(
        null, request.within(OUTAGE.multipliedBy(2)), Shape.one(Inventory.Board.class));
  }

  private Rollout command(String verb) {
    return courier.change(null, Request.post("/upgrade/" + verb).within(DISTRIBUTION), ROLLOUT);
  }

  private static Request among(List<BoardName> boards, Request request) {
    return boards.isEmpty()
        ? request
        : request.with(
            "boards", boards.stream().map(BoardName::text).collect(Collectors.joining(",")));
  }

  private static byte[] read(Path archive) {
    try {
      if (Files.size(archive) > Upgrades.MAX_BYTES) {
        throw Kind.TOO_LARGE.because(
            archive + " is larger than the limit of " + (Upgrades.MAX_BYTES >> 20) + " MiB");
      }
      return Files.readAllBytes(archive);
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot read " + archive + ": " + e);
    }
  }
}
