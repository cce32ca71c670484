package rioja.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import rioja.cluster.role.RoleState;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;

/**
 * Asks some boards for their status, again and again until it is closed. Each has a thread of its
 * own, so a silent board delays no other's answer.
 */
final class Survey implements AutoCloseable {
  /** How long a board that claims to lead can be contradicted by one with a later term. */
  private static final Duration RIVAL_GRACE = Duration.ofMillis(250);

  /** How long a silent primary is awaited before a standby's copy will do. */
  private static final Duration PRIMARY_GRACE = Duration.ofMillis(1500);

  record Answer(BoardClient board, BoardStatus status) {}

  private final List<BoardClient> boards;
  private final Predicate<BoardStatus> relevant;
  private final List<Future<?>> pollers = new ArrayList<>();
  private final Map<BoardClient, Answer> answers = new HashMap<>();
  private final Map<BoardClient, Problem> failures = new HashMap<>();

  private Survey(List<BoardClient> boards, Predicate<BoardStatus> relevant) {
    this.boards = boards;
    this.relevant = relevant;
  }

  /**
   * Starts asking.
   *
   * @param relevant tells the boards that matter from others, where addresses came without names
   */
  static Survey start(List<BoardClient> boards, Predicate<BoardStatus> relevant, Duration every) {
    Survey survey = new Survey(boards, relevant);
    boards.forEach(board -> survey.pollers.add(Wire.CALLS.submit(() -> survey.poll(board, every))));
    return survey;
  }

  /** The primary if it answers, or else the board that knows most. */
  synchronized Answer best() {
    await(() -> !answers().isEmpty() || complete(), Deadline.in(BoardClient.PROBE_PATIENCE));
    await(() -> leader().isPresent() || complete(), Deadline.in(PRIMARY_GRACE));
    await(this::complete, Deadline.in(RIVAL_GRACE));
    return leader().or(() -> answers().stream().findFirst()).orElseThrow(this::failure);
  }

  /**
   * The primary, once there is one.
   *
   * @param hopeless whether to give up early if every board has failed to answer
   */
  synchronized Answer primary(Deadline deadline, boolean hopeless) {
    await(
        () -> leader().isPresent() || (allFailed() && (hopeless || unauthorized().isPresent())),
        deadline);
    await(this::complete, Deadline.in(RIVAL_GRACE).orSooner(deadline));
    return leader().orElseThrow(this::failure);
  }

  /** The board that claims to lead, unless another knows of a later term. */
  synchronized Optional<Answer> leader() {
    return answers().stream().findFirst().filter(answer -> answer.status().leading());
  }

  /** The latest answers: the latest term first, and within a term its primary. */
  synchronized List<Answer> answers() {
    return boards.stream()
        .map(answers::get)
        .filter(answer -> answer != null && relevant.test(answer.status()))
        .sorted(
            Comparator.comparing((Answer answer) -> answer.status().term())
                .thenComparing(answer -> answer.status().leading())
                .reversed())
        .toList();
  }

  @Override
  public void close() {
    pollers.forEach(poller -> poller.cancel(true));
  }

  private void poll(BoardClient board, Duration every) {
    while (!Thread.currentThread().isInterrupted()) {
      try {
        heard(new Answer(board, board.status()));
      } catch (ProblemException e) {
        failed(board, e.problem());
      }
      Deadline.in(every).sleep();
    }
  }

  private synchronized void heard(Answer answer) {
    failures.remove(answer.board());
    answers.put(answer.board(), answer);
    notifyAll();
  }

  private synchronized void failed(BoardClient board, Problem problem) {
    answers.remove(board);
    failures.put(board, problem);
    notifyAll();
  }

  private boolean complete() {
    return answers.size() + failures.size() == boards.size();
  }

  private boolean allFailed() {
    return complete() && answers().isEmpty();
  }

  private Optional<Problem> unauthorized() {
    return failures.values().stream().filter(p -> p.kind() == Kind.UNAUTHORIZED).findAny();
  }

  private ProblemException failure() {
    if (answers().isEmpty() && unauthorized().isPresent()) {
      return new ProblemException(unauthorized().get());
    }
    return Kind.UNAVAILABLE.because(
        boards.stream()
            .map(this::describe)
            .collect(Collectors.joining("; ", "no primary answers: ", "")));
  }

  private String describe(BoardClient board) {
    Answer answer = answers.get(board);
    if (answer == null) {
      Problem failure = failures.get(board);
      return failure == null ? board.api() + " is silent" : failure.detail();
    }
    BoardStatus status = answer.status();
    RoleState role = status.role();
    if (!relevant.test(status)) {
      return status.board() + " is in another chassis";
    }
    if (status.siteRevision() == 0) {
      return status.board() + " has no site yet (see 'rioja apply')";
    }
    return role == null || role.primary() == null
        ? status.board() + " knows of no primary"
        : status.board() + " names " + role.primary() + " as primary";
  }

  private void await(BooleanSupplier condition, Deadline deadline) {
    try {
      while (!condition.getAsBoolean() && !deadline.passed()) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline.left().toNanos());
      }
    } catch (InterruptedException e) {
      throw Deadline.interrupted();
    }
  }
}
