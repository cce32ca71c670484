package rioja.cli.grid;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;
import rioja.cli.RiojaCommand;
import rioja.client.GridClient;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.http.documents.JobSubmission;
import rioja.http.documents.Problem.Kind;

@Command(
    name = "submit",
    description = "Queue a job. Options that are not listed here go to its agent.",
    customSynopsis = "rioja job submit AGENT [AGENT'S OPTIONS] [OPTIONS] [-- AGENT'S OPTIONS]",
    footer = {
      "%nExamples:",
      "  rioja job submit primes --from 1 --to 1e10 --wait",
      "  rioja job submit primes --from 1 --to 100 --list --nodes 1 --near c0/s3/ep0"
    })
final class SubmitCommand extends RiojaCommand {
  @Parameters(index = "0", paramLabel = "AGENT", description = "See 'rioja agent list'.")
  private String agent = "";

  @Unmatched private List<String> agentsOptions = new ArrayList<>();

  @Option(names = "--cores", paramLabel = "N", description = "What each part takes. Default: 1.")
  private @Nullable Integer cores;

  @Option(names = "--memory", paramLabel = "MIB", description = "What each part takes, in MiB.")
  private @Nullable Integer memoryMiB;

  @Option(
      names = "--speed",
      paramLabel = "N",
      description = "The least that will do; see 'rioja agency list'.")
  private @Nullable Integer speed;

  @Option(names = "--nodes", paramLabel = "N", description = "The most agencies at a time.")
  private @Nullable Integer nodes;

  @Option(
      names = "--near",
      paramLabel = "ENDPOINT",
      description = "Prefer agencies few hops from it.")
  private @Nullable String near;

  @Option(
      names = "--deadline",
      paramLabel = "TIME",
      description = "How long a part may go without progress. Default: 60s.")
  private Duration deadline = Duration.ofSeconds(JobRequest.DEFAULT_DEADLINE_SECONDS);

  @Option(names = "--wait", description = "Wait until it has ended, and print its result.")
  private boolean waiting;

  @Option(names = "--timeout", paramLabel = "TIME", description = "With --wait. " + Vigil.TIMEOUT)
  private @Nullable Duration timeout;

  @Override
  public Integer call() {
    if (timeout != null && !waiting) {
      throw Kind.BAD_INPUT.because(
          "--timeout limits --wait; for an agent that hangs, see --deadline");
    }
    int seconds = (int) Math.min(Integer.MAX_VALUE, deadline.toSeconds());
    JobRequest request =
        new JobSubmission(
                agent,
                AgentOptions.parse(agentsOptions),
                cores,
                memoryMiB,
                speed,
                nodes,
                near,
                seconds)
            .request();
    GridClient grid = session().client().grid();
    JobView job = grid.submit(request);
    String accepted = "Job %s is accepted.".formatted(job.id());
    if (waiting) {
      // Whoever breaks off the wait needs the ID.
      session().note(accepted);
      new Vigil(session(), grid).keep(job.id(), timeout);
    } else {
      session().print(job, () -> accepted);
    }
    return DONE;
  }
}
