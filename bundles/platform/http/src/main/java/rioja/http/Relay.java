package rioja.http;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.http.Question.Answer;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/**
 * Finds the board that speaks for a chassis, and puts questions to it. This board's own answers
 * need no transport, and are worked out on the caller's thread.
 */
final class Relay {
  /** How long a board may take to say that it is there. */
  private static final Duration PROBE = Duration.ofSeconds(3);

  /** How long an answer is awaited before the board is probed again. */
  private static final Duration WATCH = Duration.ofSeconds(1);

  private static final Duration LONGEST = Limits.WAIT.plusSeconds(5);

  /**
   * How one chassis answered.
   *
   * @param contact null if none of its boards did
   */
  record Outcome(ChassisName chassis, @Nullable Contact contact, Answer answer) {}

  private final Services services;
  private final Function<Question, Answer> here;

  Relay(Services services, Function<Question, Answer> here) {
    this.services = services;
    this.here = here;
  }

  /**
   * The primary of a chassis, or else the controller that knows most. It never waits, and fails as
   * {@code silent} if none answers. etcd is not asked, so a takeover counts at once.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Each outcome completes the result.
  CompletableFuture<Contact> find(ChassisName chassis) {
    Contact self = services.contact();
    if (self.leading() && services.ownChassis().equals(Optional.of(chassis))) {
      return CompletableFuture.completedFuture(self);
    }
    Term recorded = services.recorded(chassis).term();
    CompletableFuture<Contact> found = new CompletableFuture<>();
    List<Contact> heard = new CopyOnWriteArrayList<>();
    List<String> failures = new CopyOnWriteArrayList<>();
    BiFunction<Contact, Throwable, Boolean> note =
        (contact, failure) -> {
          if (failure != null) {
            return failures.add(cause(failure).getMessage());
          }
          heard.add(contact);
          return contact.leading() && !recorded.isAfter(contact.term()) && found.complete(contact);
        };
    CompletableFuture<?>[] probes =
        services.controllers(chassis).stream()
            .map(board -> probe(board).handle(note))
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(probes)
        .thenRun(
            () ->
                heard.stream()
                    .max(Contact.BY_AUTHORITY)
                    .ifPresentOrElse(
                        found::complete,
                        () -> found.completeExceptionally(silent(chassis, failures))));
    return found;
  }

  Contact contact(ChassisName chassis) {
    return Waits.result(find(chassis), Waits.USUAL, "finding " + chassis);
  }

  /** Waits only if the board is this one. A failure to answer comes as a problem too. */
  CompletableFuture<Answer> send(BoardName board, Question question, Duration deadline) {
    if (board.equals(services.boardName())) {
      return CompletableFuture.completedFuture(here.apply(question));
    }
    return call(board, Question.ASK, question, deadline).exceptionally(Relay::failed);
  }

  /** Waits for one board's answer for as long as it shows signs of life. */
  Answer ask(BoardName board, Question question) {
    CompletableFuture<Answer> answer = send(board, question, LONGEST);
    while (!Waits.done(answer, WATCH)) {
      CompletableFuture<Contact> alive = probe(board);
      Waits.done(CompletableFuture.anyOf(alive, answer), Waits.USUAL);
      if (!answer.isDone() && alive.isCompletedExceptionally()) {
        return failed(new NoAnswerException(board + " has fallen silent"));
      }
    }
    return answer.join();
  }

  <T> T ask(ChassisName chassis, Question question, Class<T> type) {
    return ask(contact(chassis).board(), question).as(type);
  }

  /** Asks several chassis at once. Each has {@code patience} to answer, once it has been found. */
  List<Outcome> askAll(
      List<ChassisName> chassis, Function<ChassisName, Question> question, Duration patience) {
    List<Supplier<Outcome>> outcomes =
        chassis.stream().map(each -> begin(each, question.apply(each), patience)).toList();
    return outcomes.stream().map(Supplier::get).toList();
  }

  private Supplier<Outcome> begin(ChassisName chassis, Question question, Duration patience) {
    BoardName self = services.boardName();
    CompletableFuture<Contact> found = find(chassis);
    // This board's own answer may take time, which a thread of the transport cannot spare.
    CompletableFuture<Optional<Answer>> remote =
        found.thenCompose(
            contact ->
                contact.board().equals(self)
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : send(contact.board(), question, patience).thenApply(Optional::of));
    return () -> {
      try {
        Optional<Answer> answer = Waits.result(remote, LONGEST, "asking " + chassis);
        return new Outcome(chassis, found.join(), answer.orElseGet(() -> here.apply(question)));
      } catch (RefusedException e) {
        return new Outcome(chassis, null, failed(e));
      }
    };
  }

  private CompletableFuture<Contact> probe(BoardName board) {
    return board.equals(services.boardName())
        ? CompletableFuture.completedFuture(services.contact())
        : call(board, Contact.PROBE, new Nothing(), PROBE);
  }

  private <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    try {
      return services.peers().call(board, method, request, deadline);
    } catch (RefusedException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private static ProblemException silent(ChassisName chassis, List<String> failures) {
    return Problem.Kind.SILENT.because(
        chassis + " is silent: " + failures.stream().sorted().collect(Collectors.joining("; ")));
  }

  private static Answer failed(Throwable failure) {
    return new Answer(
        null,
        cause(failure) instanceof RefusedException refusal
            ? Problem.of(refusal)
            : Problem.Kind.NO_ANSWER.problem(String.valueOf(cause(failure).getMessage())));
  }

  private static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
