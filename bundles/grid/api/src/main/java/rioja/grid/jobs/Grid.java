package rioja.grid.jobs;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.access.Caller;
import rioja.platform.BoardName;

/**
 * This region's grid. Only the active CNMS serves it: elsewhere the futures fail with {@link
 * RefusedException.Reason#NOT_PRIMARY}. A job exists only for its owner and for admins.
 */
@ProviderType
public interface Grid {
  /** The most jobs that wait or run in one region. */
  int MOST_JOBS = 1000;

  /** Stores a signed agent, which new jobs then use. Running ones keep their version. */
  CompletableFuture<AgentInfo> publish(byte[] jar);

  CompletableFuture<List<AgentInfo>> agents();

  /** Completes once the job is stored. An agency checks its arguments first. */
  CompletableFuture<JobView> submit(JobRequest request, Caller caller);

  /** Oldest first, and without their parts or results. */
  CompletableFuture<List<JobView>> jobs(Caller caller);

  CompletableFuture<JobView> job(JobId id, Caller caller);

  /** Completes once the job has ended, or with the job as it stands when the time is up. */
  CompletableFuture<JobView> await(JobId id, Caller caller, Duration patience);

  /** A job that has ended stays as it is. */
  CompletableFuture<JobView> cancel(JobId id, Caller caller);

  /**
   * The agent's JSON object. Unless a {@code partial} one will do, a job that is not done is
   * refused as a conflict.
   */
  CompletableFuture<String> result(JobId id, Caller caller, boolean partial);

  CompletableFuture<ResourceTree> resources();

  /** Gives an agency no more work, and completes once its parts have left. It outlasts restarts. */
  CompletableFuture<Void> drain(BoardName agency);

  CompletableFuture<Void> resume(BoardName agency);

  /** Forgets an agency that is gone for good. */
  CompletableFuture<Void> forget(BoardName agency);
}
