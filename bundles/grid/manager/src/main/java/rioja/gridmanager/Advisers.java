package rioja.gridmanager;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.cluster.peer.Method;
import rioja.grid.agent.Workload;
import rioja.grid.core.Errands;
import rioja.grid.core.Job;
import rioja.grid.core.Saved;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.JobRequest;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Has an agency run an agent's code, which must never run beside the heartbeat. */
final class Advisers {

  private static final int MOST_TRIES = 3;

  private final Surroundings surroundings;
  private int turn;

  Advisers(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /** Tries a few agencies in turn, but takes an agent's own refusal as final. */
  <Q extends Record, A extends Record> CompletableFuture<A> ask(
      Scene scene, Method<Q, A> method, Q errand, Duration deadline) {
    List<BoardName> agencies = new ArrayList<>(scene.present().keySet());
    Collections.rotate(agencies, turn++);
    agencies.sort(Comparator.comparing(scene::isDrained));
    RefusedException none =
        new RefusedException(
            Reason.UNAVAILABLE, "no agency of this region is up; see `rioja agency list`");
    return ask(
        agencies.stream().limit(MOST_TRIES).toList(),
        agency -> surroundings.call(agency, method, errand, deadline),
        none);
  }

  CompletableFuture<Workload> split(Scene scene, AgentInfo agent, JobRequest request) {
    return ask(scene, Errands.SPLIT, new Errands.Split(agent, request), Errands.DEADLINE);
  }

  CompletableFuture<Errands.Result> merge(Scene scene, Job job) {
    List<Saved> saved =
        scene.parts(job).stream()
            .flatMap(part -> Stream.ofNullable(part.progress().checkpoint()))
            .toList();
    Duration deadline =
        Duration.ofSeconds(Math.min(job.request().deadlineSeconds(), Errands.DEADLINE.toSeconds()));
    return ask(
        scene, Errands.MERGE, new Errands.Merge(job.agent(), job.request(), saved), deadline);
  }

  static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
  }

  private static <A> CompletableFuture<A> ask(
      List<BoardName> agencies, Function<BoardName, CompletableFuture<A>> call, Throwable last) {
    if (agencies.isEmpty()) {
      return CompletableFuture.failedFuture(last);
    }
    return call.apply(agencies.get(0))
        .exceptionallyCompose(
            failure -> {
              boolean agents =
                  cause(failure) instanceof RefusedException refusal
                      && refusal.reason() != Reason.UNAVAILABLE;
              return ask(
                  agents ? List.of() : agencies.subList(1, agencies.size()), call, cause(failure));
            });
  }
}
