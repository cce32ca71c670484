package rioja.client;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.cluster.access.UserRole;
import rioja.grid.agent.Checkpoint;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.ResourceTree;
import rioja.http.documents.JobSubmission;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;

/** A region's agents, agencies and jobs. Each call waits some seconds for a failover. */
public final class GridClient {
  /** How long a wait outlasts a region that does not answer. Its job runs on meanwhile. */
  private static final Duration OUTAGE = Duration.ofMinutes(2);

  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final Duration FOR_EVER = Duration.ofDays(36_500);
  private static final Shape<JobView> JOB = Shape.one(JobView.class);
  private static final Shape<ResourceTree> TREE = Shape.one(ResourceTree.class);

  private final Courier courier;

  GridClient(Courier courier) {
    this.courier = courier;
  }

  /** Stores a signed agent. */
  public AgentInfo publish(Path jar) {
    byte[] content = read(jar);
    // A refusal in the middle of a large body would look like a broken connection.
    if (!new AccessClient(courier).whoAmI().role().includes(UserRole.ADMIN)) {
      throw Kind.FORBIDDEN.because("publishing an agent needs the role admin");
    }
    Request.Body body = new Request.Body("application/java-archive", () -> content);
    return courier.askCnmsInTurn(
        new Request("POST", "/agents", body, OUTAGE), Shape.one(AgentInfo.class));
  }

  public List<AgentInfo> agents() {
    return courier.askCnmsInTurn(Request.get("/agents"), Shape.list(AgentInfo.class));
  }

  public ResourceTree resources() {
    return courier.askCnmsInTurn(Request.get("/agencies"), TREE);
  }

  /** Returns once the agency's parts have left it. */
  public ResourceTree drain(BoardName agency) {
    return courier.askCnmsInTurn(Request.post("/agencies/drain").with("board", agency), TREE);
  }

  public ResourceTree resume(BoardName agency) {
    return courier.askCnmsInTurn(Request.post("/agencies/resume").with("board", agency), TREE);
  }

  public ResourceTree forget(BoardName agency) {
    return courier.changeAtCnms(Request.bare("DELETE", "/agencies").with("board", agency), TREE);
  }

  /** A job whose fate is unknown is never sent again, lest it run twice. */
  public JobView submit(JobRequest request) {
    try {
      return courier.changeAtCnms(Request.json("POST", "/jobs", JobSubmission.of(request)), JOB);
    } catch (ProblemException e) {
      Kind kind = e.problem().kind();
      throw kind == Kind.NO_ANSWER || kind == Kind.TIMEOUT
          ? kind.because(e.getMessage() + "; see 'rioja job list'")
          : e;
    }
  }

  /** Oldest first, and without their parts. */
  public List<JobView> jobs() {
    return courier.askCnmsInTurn(Request.get("/jobs"), Shape.list(JobView.class));
  }

  public JobView job(JobId id) {
    return poll(id, Duration.ZERO);
  }

  /** The job once it has ended, or as it stands when the time is up. */
  public JobView await(JobId id, Duration timeout) {
    return follow(id, timeout, Limits.POLL, job -> {});
  }

  /**
   * As {@link #await}, but shows the job at intervals.
   *
   * @param timeout null to wait for ever
   */
  public JobView follow(
      JobId id, @Nullable Duration timeout, Duration interval, Consumer<JobView> listener) {
    Deadline end = Deadline.in(requireNonNullElse(timeout, FOR_EVER));
    // Only a region that has answered is worth waiting for.
    JobView job = job(id);
    while (!job.state().ended() && !end.passed()) {
      listener.accept(job);
      job =
          outlasting(
              end,
              () ->
                  poll(
                      id,
                      end.orSooner(Deadline.in(interval))
                          .orSooner(Deadline.in(Limits.POLL))
                          .left()));
    }
    return job;
  }

  public JobView cancel(JobId id) {
    return courier.askCnmsInTurn(Request.post("/jobs/" + id + "/cancel"), JOB);
  }

  /**
   * The agent's JSON object, as the agent wrote it.
   *
   * @param partial whether the work that is saved so far will do
   */
  public String result(JobId id, boolean partial) {
    return courier.askCnmsInTurn(
        Request.get("/jobs/" + id + "/result").with("partial", partial), Shape.verbatim());
  }

  private JobView poll(JobId id, Duration wait) {
    return courier.askCnmsInTurn(
        Request.get("/jobs/" + id).with("waitMillis", wait.toMillis()), JOB);
  }

  private static JobView outlasting(Deadline end, Supplier<JobView> question) {
    Deadline patience = end.orSooner(Deadline.in(OUTAGE));
    while (true) {
      try {
        return question.get();
      } catch (ProblemException e) {
        if (!Courier.passing(e) || patience.passed()) {
          throw e;
        }
        Deadline.in(PAUSE).sleep();
      }
    }
  }

  private static byte[] read(Path jar) {
    try (InputStream in = Files.newInputStream(jar)) {
      byte[] content = in.readNBytes(Checkpoint.MOST_BYTES + 1);
      if (content.length > Checkpoint.MOST_BYTES) {
        throw Kind.TOO_LARGE.because(
            jar + " is larger than the limit of " + (Checkpoint.MOST_BYTES >> 20) + " MiB");
      }
      return content;
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot read " + jar + ": " + e);
    }
  }
}
