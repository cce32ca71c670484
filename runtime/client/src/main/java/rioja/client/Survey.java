package rioja.client;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/**
 * Asks boards for their status, each at most once. They are asked in turn, so that a large region
 * costs no more than a small one, but a silent board holds up the next only briefly.
 */
final class Survey {
  private static final Duration STAGGER = Duration.ofMillis(100);

  record Answer(BoardClient board, BoardStatus status) {}

  private final Consumer<Answer> listener;
  private final Set<BoardClient> asked = new HashSet<>();
  private final Map<BoardClient, Answer> answers = new LinkedHashMap<>();
  private final Map<BoardClient, Problem> failures = new HashMap<>();

  Survey(Consumer<Answer> listener) {
    this.listener = listener;
  }

  /** The first board that is found to be a wanted one; of several, the one in the latest term. */
  synchronized Optional<Answer> seek(
      List<BoardClient> boards, Predicate<BoardStatus> wanted, Duration patience) {
    Deadline end = Deadline.in(patience);
    BooleanSupplier found = () -> heard(wanted).isPresent();
    for (BoardClient board : boards) {
      if (!found.getAsBoolean() && asked.add(board)) {
        Wire.CALLS.execute(() -> ask(board));
        await(() -> found.getAsBoolean() || settled(board), Deadline.in(STAGGER).orSooner(end));
      }
    }
    await(() -> found.getAsBoolean() || boards.stream().allMatch(this::settled), end);
    return heard(wanted);
  }

  /** As {@link #seek}, among those that have answered already. */
  synchronized Optional<Answer> heard(Predicate<BoardStatus> wanted) {
    return answers.values().stream()
        .filter(answer -> wanted.test(answer.status()))
        .max(Comparator.comparing(answer -> answer.status().term()));
  }

  synchronized Optional<Problem> failure(BoardClient board) {
    return Optional.ofNullable(failures.get(board));
  }

  private void ask(BoardClient board) {
    try {
      Answer answer = new Answer(board, board.status());
      listener.accept(answer);
      note(() -> answers.put(board, answer));
    } catch (ProblemException e) {
      note(() -> failures.put(board, e.problem()));
    }
  }

  private synchronized void note(Runnable news) {
    news.run();
    notifyAll();
  }

  private boolean settled(BoardClient board) {
    return answers.containsKey(board) || failures.containsKey(board);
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
