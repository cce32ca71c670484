package rioja.gridmanager;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import rioja.cluster.access.UserName;
import rioja.cluster.store.Guard;
import rioja.fabric.DeviceName;
import rioja.grid.agent.Workload;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.Grid;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Admits jobs to the queue. */
final class Intake {
  private record Application(
      AgentInfo agent,
      JobRequest request,
      UserName owner,
      CompletableFuture<Workload> workload,
      CompletableFuture<JobView> reply) {}

  private final Ledger ledger;
  private final Surroundings surroundings;
  private final Catalogue catalogue;
  private final Advisers advisers;
  private final List<Application> applications = new ArrayList<>();

  Intake(Ledger ledger, Surroundings surroundings, Catalogue catalogue, Advisers advisers) {
    this.ledger = ledger;
    this.surroundings = surroundings;
    this.catalogue = catalogue;
    this.advisers = advisers;
  }

  void submit(JobRequest request, UserName owner, CompletableFuture<JobView> reply) {
    Scene scene = ledger.scene();
    AgentInfo agent = catalogue.find(request.agent());
    requireRoom(scene);
    requireFeasible(request, scene);
    applications.add(
        new Application(agent, request, owner, advisers.split(scene, agent, request), reply));
  }

  /** Stores the jobs whose agents have answered. */
  void pass() {
    for (Application each : applications.stream().filter(any -> any.workload().isDone()).toList()) {
      applications.remove(each);
      try {
        Job job = enter(each.owner(), each.agent(), each.request(), each.workload().join(), null);
        // Nothing is read again, lest a job that is stored be refused.
        each.reply().complete(Views.of(job, List.of(whole(job)), Optional.empty(), part -> 0));
      } catch (CompletionException | RefusedException failure) {
        Throwable cause = Advisers.cause(failure);
        each.reply()
            .completeExceptionally(
                cause instanceof RefusedException
                    ? cause
                    : new RefusedException(Reason.UNAVAILABLE, "no agency split the job in time"));
      }
    }
  }

  Job enter(
      UserName owner,
      AgentInfo agent,
      JobRequest request,
      Workload workload,
      Job.@Nullable Origin origin) {
    Scene scene = ledger.scene();
    JobId id =
        new JobId(
            1 + scene.one(Keys.COUNTER, Scene.Counter.class).map(Scene.Counter::last).orElse(0L));
    Job job = new Job(id, owner, agent, request, workload, surroundings.time(), origin);
    ledger.insist(
        List.of(
            scene.stored().unchanged(Keys.COUNTER), new Guard.Present(Keys.CODE + agent.digest())),
        List.of(
            ledger.put(Keys.COUNTER, new Scene.Counter(id.number())),
            ledger.put(Keys.job(id), job),
            ledger.put(whole(job))));
    return job;
  }

  void requireRoom(Scene scene) {
    if (scene.jobs().size() + applications.size() >= Grid.MOST_JOBS) {
      throw new RefusedException(
          Reason.CONFLICT,
          "the queue is full: a region holds at most %d jobs that wait or run"
              .formatted(Grid.MOST_JOBS));
    }
  }

  void retire(RefusedException cause) {
    applications.forEach(each -> each.reply().completeExceptionally(cause));
  }

  private static Part whole(Job job) {
    return Part.waiting(job.id(), job.workload().from(), job.workload().end(), null);
  }

  private void requireFeasible(JobRequest request, Scene scene) {
    if (scene.roster().isEmpty()) {
      throw new RefusedException(
          Reason.CONFLICT,
          "this region has no agency; give a board the feature grid, or start the lab with --workers");
    }
    Capacity demand = request.demand();
    if (scene.roster().values().stream().noneMatch(each -> each.capacity().covers(demand))) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "no agency has %d cores, %d MiB and a speed of %d; `rioja agency list` shows what they have"
              .formatted(demand.cores(), demand.memoryMiB(), demand.speed()));
    }
    DeviceName near = request.near();
    if (near != null && !surroundings.siteHas(near)) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "the site has no endpoint '%s'; `rioja nodes` lists them".formatted(near));
    }
  }
}
