package rioja.cli.grid;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.client.GridClient;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.http.documents.Problem.Kind;

/** {@code rioja job}: each method is one of its commands. */
@Command(
    name = "job",
    description = "Run computations on the region's agencies.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = SubmitCommand.class,
    footer = {"%nExample:", "  rioja job submit primes --from 1 --to 1e10 --wait"})
public final class JobCommand extends RiojaCommand {
  private static final String ID = "The job's number.";

  @Command(description = "List your jobs, or as an admin everybody's.")
  void list() {
    List<JobView> jobs = grid().jobs();
    session().print(jobs, () -> JobText.list(jobs));
  }

  @Command(description = "Show each part's agency, range and progress, or why the job waits.")
  void show(@Parameters(paramLabel = "ID", description = ID) JobId id) {
    JobView job = grid().job(id);
    session().print(job, () -> JobText.full(job));
  }

  @Command(name = "wait", description = "Wait until a job has ended, and print its result.")
  void await(
      @Parameters(paramLabel = "ID", description = ID) JobId id,
      @Option(names = "--timeout", paramLabel = "TIME", description = Vigil.TIMEOUT)
          @Nullable Duration timeout) {
    new Vigil(session(), grid()).keep(id, timeout);
  }

  @Command(description = "End a job, and discard its work.")
  void cancel(@Parameters(paramLabel = "ID", description = ID) JobId id) {
    JobView job = grid().cancel(id);
    if (job.state() != JobView.State.CANCELLED) {
      throw Kind.CONFLICT.because("job %s has ended already, as %s".formatted(id, job.state()));
    }
    session().print(job, () -> "Job %s is cancelled.".formatted(id));
  }

  @Command(description = "Print a job's result, which is a JSON object.")
  void result(
      @Parameters(paramLabel = "ID", description = ID) JobId id,
      @Option(names = "--partial", description = "Of the work that is saved so far.")
          boolean partial) {
    session().printJson(JobText.result(grid().result(id, partial)));
  }

  private GridClient grid() {
    return session().client().grid();
  }
}
