package rioja.client;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.client.Survey.Answer;
import rioja.fabric.ChassisName;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.RefusedException.Reason;

/** Gets a request to a board that can serve it, and decides when it may be sent again. */
final class Courier {
  /** How long a request waits for a takeover. */
  private static final Duration TAKEOVER = Duration.ofSeconds(10);

  /** How long it waits for a new CNMS, whose predecessor's lease must run out first. */
  private static final Duration CNMS_FAILOVER = Duration.ofSeconds(20);

  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final Duration WATCH = Duration.ofSeconds(1);

  private final Boards boards;

  Courier(Boards boards) {
    this.boards = boards;
  }

  /**
   * A request that may be repeated.
   *
   * @param near the chassis that it concerns, whose own boards are tried if the CNMS's fails
   */
  <T> T ask(@Nullable ChassisName near, Request request, Shape<T> type) {
    return ask(near, chosen -> watched(chosen.board(), request, type));
  }

  <T> T ask(@Nullable ChassisName near, Function<Answer, T> call) {
    return retry(
        near, Deadline.in(TAKEOVER), e -> passing(e) && e.problem().kind() != Kind.SILENT, call);
  }

  /** As {@link #ask}, but it outwaits whatever {@code passing} accepts. */
  <T> T insist(
      ChassisName near,
      Deadline deadline,
      Predicate<ProblemException> passing,
      Supplier<Request> request,
      Shape<T> type) {
    return retry(near, deadline, passing, chosen -> watched(chosen.board(), request.get(), type));
  }

  /** A change. It is sent again only after a board has said that nothing was done. */
  <T> T change(@Nullable ChassisName near, Request request, Shape<T> type) {
    return retry(
        near,
        Deadline.in(TAKEOVER),
        e -> e.reason() == Reason.NOT_PRIMARY,
        chosen -> chosen.board().call(request, type));
  }

  /** As {@link #change}, but it also outwaits a busy board, which has done nothing either. */
  <T> T changeInTurn(Request request, Shape<T> type) {
    return retry(
        null,
        Deadline.in(TAKEOVER),
        e -> e.reason() == Reason.NOT_PRIMARY || e.problem().kind() == Kind.BUSY,
        chosen -> chosen.board().call(request, type));
  }

  /** A read of the site, from the primary that changes go to: a standby's copy may lag. */
  <T> T readSite(Request request, Shape<T> type) {
    return ask(
        null,
        chosen -> {
          ChassisName its = BoardStatus.chassisOf(chosen.status().board()).orElse(null);
          return watched(
              (chosen.status().leading() ? chosen : boards.nearest(its)).board(), request, type);
        });
  }

  /** A request that only the active CNMS serves, and that may be repeated. */
  <T> T askCnms(Request request, Shape<T> type) {
    return askCnms(Deadline.in(CNMS_FAILOVER), () -> request, type).orElseThrow(Courier::noCnms);
  }

  /** As {@link #askCnms}, but it also outwaits a busy board. */
  <T> T askCnmsInTurn(Request request, Shape<T> type) {
    return atCnms(e -> failover(e) || e.problem().kind() == Kind.BUSY, request, type);
  }

  /** A change that only the active CNMS makes. It is sent again only if nothing was done. */
  <T> T changeAtCnms(Request request, Shape<T> type) {
    return atCnms(
        e -> e.reason() == Reason.NOT_PRIMARY || e.problem().kind() == Kind.BUSY, request, type);
  }

  /** The active CNMS's board or, during a failover, one that will refuse. */
  BoardClient cnmsBoard() {
    Answer chosen = boards.cnms();
    if (!expectsCnms(chosen.status())) {
      throw noCnms();
    }
    return chosen.board();
  }

  /** Gives nothing if no CNMS can be expected: etcd is away, or no board runs one. */
  <T> Optional<T> askCnms(Deadline deadline, Supplier<Request> request, Shape<T> type) {
    while (true) {
      Answer chosen = boards.cnms();
      if (!expectsCnms(chosen.status())) {
        return Optional.empty();
      }
      try {
        return Optional.of(watched(chosen.board(), request.get(), type));
      } catch (ProblemException e) {
        pauseOrThrow(e, failover(e), deadline);
      }
    }
  }

  private <T> T atCnms(Predicate<ProblemException> passing, Request request, Shape<T> type) {
    Deadline deadline = Deadline.in(CNMS_FAILOVER);
    while (true) {
      BoardClient board = cnmsBoard();
      try {
        return watched(board, request, type);
      } catch (ProblemException e) {
        pauseOrThrow(e, passing.test(e), deadline);
      }
    }
  }

  private static boolean failover(ProblemException e) {
    return e.reason() == Reason.NOT_PRIMARY || e.problem().kind() == Kind.NO_ANSWER;
  }

  private static boolean expectsCnms(BoardStatus status) {
    return status.etcd().reachable() && (status.runsCnms() || !status.cnms().isEmpty());
  }

  private static ProblemException noCnms() {
    return Kind.UNAVAILABLE.because(
        "no CNMS can be active; it needs etcd, and a board with the feature cnms");
  }

  static boolean passing(ProblemException e) {
    return e.reason() == Reason.NOT_PRIMARY || e.reason() == Reason.UNAVAILABLE;
  }

  private <T> T retry(
      @Nullable ChassisName near,
      Deadline deadline,
      Predicate<ProblemException> passing,
      Function<Answer, T> call) {
    for (int attempt = 0; ; attempt++) {
      try {
        Answer chosen = attempt % 2 == 0 ? boards.gateway(near) : boards.nearest(near);
        return call.apply(chosen);
      } catch (ProblemException e) {
        // A chassis that is silent to the gateway may still answer this client.
        if (attempt > 0 || e.problem().kind() != Kind.SILENT) {
          pauseOrThrow(e, passing.test(e), deadline);
        }
      }
    }
  }

  private static void pauseOrThrow(ProblemException e, boolean passing, Deadline deadline) {
    if (!passing || deadline.left().compareTo(PAUSE.multipliedBy(2)) < 0) {
      throw e;
    }
    Deadline.in(PAUSE).sleep();
  }

  private static <T> T watched(BoardClient board, Request request, Shape<T> type) {
    return watched(board, request, type, Duration.ZERO);
  }

  /**
   * Calls a board, but stops waiting once it shows no sign of life: it may be frozen.
   *
   * @param silence for how long it may fail to give one
   */
  static <T> T watched(BoardClient board, Request request, Shape<T> type, Duration silence) {
    Deadline patience = Deadline.in(silence);
    CompletableFuture<T> call =
        CompletableFuture.supplyAsync(() -> board.call(request, type), Wire.CALLS);
    while (!Deadline.in(WATCH).await(call)) {
      CompletableFuture<?> alive = CompletableFuture.supplyAsync(board::status, Wire.CALLS);
      Deadline.in(BoardClient.PROBE_PATIENCE).await(CompletableFuture.anyOf(call, alive));
      if (alive.isDone() && !alive.isCompletedExceptionally()) {
        patience = Deadline.in(silence);
      } else if (!call.isDone() && patience.passed()) {
        throw Kind.NO_ANSWER.because(board.api() + " has fallen silent");
      }
    }
    return Wire.result(call);
  }
}
