package rioja.http;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import rioja.grid.agent.Checkpoint;
import rioja.grid.jobs.Grid;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.http.documents.JobSubmission;
import rioja.http.documents.Limits;
import rioja.platform.BoardName;

/** Agents, agencies and jobs. The grid itself keeps users to their own jobs. */
final class GridResource {
  /** Long enough to try several agencies, each of which may be frozen. */
  private static final Duration ERRAND = Duration.ofSeconds(40);

  private final Services services;

  GridResource(Services services) {
    this.services = services;
  }

  Later agents() {
    return Later.within(services.grid().agents(), Waits.USUAL, "listing the agents");
  }

  Later publish(Call call) throws IOException {
    // The grid refuses one that is a byte too long.
    byte[] jar = call.stream().readNBytes(Checkpoint.MOST_BYTES + 1);
    return Later.within(services.grid().publish(jar), ERRAND, "storing the agent");
  }

  Later resources() {
    return Later.within(services.grid().resources(), Waits.USUAL, "listing the agencies");
  }

  Later drain(Call call) {
    Duration timeout = ChassisResource.timeout(call);
    return change(call, Grid::drain, timeout, "the draining, which goes on,");
  }

  Later resume(Call call) {
    return change(call, Grid::resume, Waits.USUAL, "resuming the agency");
  }

  Later forget(Call call) {
    return change(call, Grid::forget, Waits.USUAL, "forgetting the agency");
  }

  Later jobs(Call call) {
    return Later.within(services.grid().jobs(call.caller()), Waits.USUAL, "listing the jobs");
  }

  /** The audit log is told the agent, but not the arguments, which are the owner's affair. */
  Route.Handler submission() {
    return new Route.Handler() {
      @Override
      public Later answer(Call call) throws IOException {
        JobRequest request = StrictBody.read(call, JobSubmission.class).request();
        return Later.within(
            services.grid().submit(request, call.caller()),
            ERRAND,
            "the submission, which may still take effect,");
      }

      @Override
      public Optional<String> subject(Call call) throws IOException {
        return Optional.of(StrictBody.read(call, JobSubmission.class).request().agent().text());
      }
    };
  }

  Later job(Call call) {
    JobId id = id(call);
    Duration wait =
        Duration.ofMillis(call.number("waitMillis", 0, Limits.POLL.toMillis()).orElse(0L));
    return Later.within(
        services.grid().await(id, call.caller(), wait), Waits.USUAL.plus(wait), "reading the job");
  }

  Later cancel(Call call) {
    JobId id = id(call);
    return Later.within(
        services.grid().cancel(id, call.caller()), Waits.USUAL, "cancelling the job");
  }

  /** The agent's own text, so that no number loses a digit. */
  Later result(Call call) {
    JobId id = id(call);
    CompletableFuture<String> json =
        services.grid().result(id, call.caller(), call.flag("partial"));
    return new Later(Waits.bounded(json, ERRAND, "merging the results").thenApply(Reply::text));
  }

  /** Answers with the agencies as they stand afterwards. */
  private Later change(
      Call call,
      BiFunction<Grid, BoardName, CompletableFuture<Void>> order,
      Duration timeout,
      String work) {
    BoardName board = call.required("board", BoardName::new);
    Grid grid = services.grid();
    return new Later(
        Waits.bounded(order.apply(grid, board), timeout, work)
            .thenCompose(done -> Waits.bounded(grid.resources(), Waits.USUAL, work)));
  }

  private static JobId id(Call call) {
    return call.required("job", JobId::parse);
  }
}
