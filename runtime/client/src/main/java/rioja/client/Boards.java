package rioja.client;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.client.Survey.Answer;
import rioja.cluster.region.CnmsInstance;
import rioja.fabric.ChassisName;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;

/** The boards that a client was given or has learnt of, and the choice of one to talk to. */
final class Boards {
  /** How long a better board is awaited when another would do. */
  private static final Duration GRACE = Duration.ofMillis(1500);

  private static final int MOST_NAMED_IN_AN_ERROR = 4;

  private final Login login;
  private final Supplier<List<URI>> source;
  private final Map<URI, BoardClient> clients = new LinkedHashMap<>();
  private final Map<URI, BoardName> names = new HashMap<>();
  private volatile @Nullable BoardClient lastCnms;

  /**
   * Takes the boards' addresses.
   *
   * @param source asked at first, and again whenever no board answers
   */
  Boards(Login login, Supplier<List<URI>> source) {
    this.login = login;
    this.source = source;
  }

  synchronized BoardClient add(URI api, @Nullable BoardName name) {
    if (name != null) {
      names.put(api, name);
    }
    return clients.computeIfAbsent(api, address -> new BoardClient(address, login));
  }

  /** The active CNMS's board, or else as {@link #nearest}. */
  Answer gateway(@Nullable ChassisName near) {
    Survey survey = new Survey(this::learn);
    Answer first = any(survey, near);
    return cnms(survey, first).orElseGet(() -> nearest(survey, near, first));
  }

  /** The primary of a chassis, or else its other board, or else any. With no chassis, a primary. */
  Answer nearest(@Nullable ChassisName near) {
    Survey survey = new Survey(this::learn);
    return nearest(survey, near, any(survey, near));
  }

  /** The active CNMS's board, or else one that reaches etcd and can say why there is none. */
  Answer cnms() {
    Survey survey = new Survey(this::learn);
    Answer first = any(survey, null);
    Answer informed =
        survey.seek(inOrder(null), status -> status.etcd().reachable(), GRACE).orElse(first);
    return cnms(survey, informed).orElse(informed);
  }

  private Optional<Answer> cnms(Survey survey, Answer informant) {
    Optional<BoardName> active = informant.status().activeCnms().map(CnmsInstance::board);
    Optional<Answer> found =
        active.flatMap(
            name -> {
              List<BoardClient> named = inOrder(null).stream().filter(b -> is(b, name)).toList();
              return survey.seek(named, status -> status.board().equals(name), GRACE);
            });
    lastCnms = found.map(Answer::board).orElse(null);
    return found;
  }

  private Answer nearest(Survey survey, @Nullable ChassisName near, Answer fallback) {
    Optional<ChassisName> wanted =
        Optional.ofNullable(near).or(() -> BoardStatus.chassisOf(fallback.status().board()));
    Predicate<BoardStatus> there = status -> BoardStatus.chassisOf(status.board()).equals(wanted);
    List<BoardClient> candidates =
        inOrder(near).stream()
            .filter(board -> name(board).isEmpty() || home(board).equals(wanted))
            .toList();
    return survey
        .seek(candidates, there.and(BoardStatus::leading), GRACE)
        .or(() -> survey.heard(there))
        .orElse(fallback);
  }

  private Answer any(Survey survey, @Nullable ChassisName near) {
    Supplier<Optional<Answer>> seek =
        () -> survey.seek(inOrder(near), status -> true, BoardClient.PROBE_PATIENCE);
    return seek.get()
        .or(
            () -> {
              source.get().forEach(api -> add(api, null));
              return seek.get();
            })
        .orElseThrow(() -> failure(survey));
  }

  /** Every CNMS instance is remembered, so that one address is enough to follow a failover. */
  private void learn(Answer answer) {
    add(answer.board().api(), answer.status().board());
    for (CnmsInstance instance : answer.status().cnms()) {
      BoardClient.address(instance.address(), answer.board().api())
          .ifPresent(api -> add(api, instance.board()));
    }
  }

  /** Those of one chassis first, and then the CNMS that was last found. */
  private synchronized List<BoardClient> inOrder(@Nullable ChassisName near) {
    return clients.values().stream()
        .sorted(
            Comparator.comparing(
                    (BoardClient b) -> near == null || !home(b).equals(Optional.of(near)))
                .thenComparing(board -> !board.equals(lastCnms)))
        .toList();
  }

  private boolean is(BoardClient board, BoardName name) {
    return name(board).map(name::equals).orElse(true);
  }

  private Optional<ChassisName> home(BoardClient board) {
    return name(board).flatMap(BoardStatus::chassisOf);
  }

  private synchronized Optional<BoardName> name(BoardClient board) {
    return Optional.ofNullable(names.get(board.api()));
  }

  private ProblemException failure(Survey survey) {
    List<String> causes = new ArrayList<>();
    for (BoardClient board : inOrder(null)) {
      Optional<Problem> problem = survey.failure(board);
      if (problem.filter(each -> each.kind() == Problem.Kind.UNAUTHORIZED).isPresent()) {
        return new ProblemException(problem.get());
      }
      causes.add(
          name(board).map(name -> name + ": ").orElse("")
              + problem.map(Problem::detail).orElse(board.api() + " is silent"));
    }
    return Problem.Kind.SILENT.because(
        causes.stream()
            .limit(MOST_NAMED_IN_AN_ERROR)
            .collect(
                Collectors.joining(
                    "; ",
                    "no board answers: ",
                    causes.size() > MOST_NAMED_IN_AN_ERROR ? "; nor do the others" : "")));
  }
}
