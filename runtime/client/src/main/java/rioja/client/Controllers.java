package rioja.client;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import rioja.client.Survey.Answer;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.RefusedException.Reason;

/** Chooses which of a chassis's controllers gets a request, and when to try the other. */
final class Controllers {
  /** How long a request waits for a takeover. */
  private static final Duration TAKEOVER = Duration.ofSeconds(10);

  private static final Duration SEEK_INTERVAL = Duration.ofMillis(50);
  private static final Duration WATCH_INTERVAL = Duration.ofMillis(250);

  private final ChassisName chassis;
  private final List<BoardClient> boards;

  Controllers(ChassisName chassis, List<BoardClient> boards) {
    this.chassis = chassis;
    this.boards = List.copyOf(boards);
  }

  /** The primary if it answers, or else the other board. */
  Answer best() {
    try (Survey survey = survey(boards, SEEK_INTERVAL)) {
      return survey.best();
    }
  }

  Answer primary() {
    return primary(Deadline.in(TAKEOVER), true);
  }

  /** A read that a standby's copy can serve too. */
  <T> T read(Request request, Class<T> type) {
    return retry(Deadline.in(TAKEOVER), this::best, answer -> watched(answer, request, type));
  }

  /** A request that only the primary serves, and that may be repeated. */
  <T> T ask(Request request, Class<T> type) {
    return retry(Deadline.in(TAKEOVER), this::primary, answer -> watched(answer, request, type));
  }

  /** As {@link #ask}, but it outwaits anything, even a chassis whose boards are both down. */
  <T> T insist(Deadline deadline, Supplier<Request> request, Class<T> type) {
    return retry(
        deadline, () -> primary(deadline, false), answer -> watched(answer, request.get(), type));
  }

  /** A change. It is sent again only after a board has said that it is the wrong one to ask. */
  <T> T change(Request request, Class<T> type) {
    try {
      return best().board().call(request, type);
    } catch (ProblemException e) {
      if (e.reason() != Reason.NOT_PRIMARY) {
        throw e;
      }
      return primary().board().call(request, type);
    }
  }

  private Answer primary(Deadline deadline, boolean hopeless) {
    try (Survey survey = survey(boards, SEEK_INTERVAL)) {
      return survey.primary(deadline, hopeless);
    }
  }

  private static <T> T retry(Deadline deadline, Supplier<Answer> choice, Function<Answer, T> call) {
    while (true) {
      Answer chosen = choice.get();
      try {
        return call.apply(chosen);
      } catch (ProblemException e) {
        boolean passing = e.reason() == Reason.NOT_PRIMARY || e.reason() == Reason.UNAVAILABLE;
        if (!passing || deadline.left().compareTo(WATCH_INTERVAL) < 0) {
          throw e;
        }
        Deadline.in(SEEK_INTERVAL).sleep();
      }
    }
  }

  /** Calls a board, but stops waiting once another has taken over: this one may be frozen. */
  private <T> T watched(Answer chosen, Request request, Class<T> type) {
    Future<T> call = Wire.CALLS.submit(() -> chosen.board().call(request, type));
    Optional<T> result = outcome(call);
    if (result.isPresent()) {
      return result.get();
    }
    List<BoardClient> others = boards.stream().filter(b -> !b.equals(chosen.board())).toList();
    Term term = chosen.status().term();
    try (Survey rivals = survey(others, WATCH_INTERVAL)) {
      while (result.isEmpty()) {
        if (rivals.leader().filter(rival -> rival.status().term().isAfter(term)).isPresent()) {
          throw Kind.NOT_PRIMARY.because(chosen.status().board() + " lost its role meanwhile");
        }
        result = outcome(call);
      }
      return result.get();
    }
  }

  private static <T> Optional<T> outcome(Future<T> call) {
    try {
      return Optional.of(call.get(WATCH_INTERVAL.toMillis(), TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof ProblemException refusal
          ? refusal
          : new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      throw Deadline.interrupted();
    }
  }

  private Survey survey(List<BoardClient> whom, Duration every) {
    return Survey.start(
        whom, status -> BoardStatus.chassisOf(status.board()).equals(Optional.of(chassis)), every);
  }
}
