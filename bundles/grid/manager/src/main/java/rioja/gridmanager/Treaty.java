package rioja.gridmanager;

import org.jspecify.annotations.Nullable;
import rioja.cluster.access.UserName;
import rioja.cluster.peer.Method;
import rioja.coordination.federation.FederationId;
import rioja.grid.agent.Workload;
import rioja.grid.core.Job;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobRequest;

/** What the grid managers of two regions ask of each other. Each request names their federation. */
public final class Treaty {
  public static final Method<Greeting, Offer> OFFER =
      new Method<>("grid.offer/1", Greeting.class, Offer.class);

  /** Hands a share over, and from then on asks after it. One that nobody asks after is dropped. */
  public static final Method<Commission, Report> SHARE =
      new Method<>("grid.share/1", Commission.class, Report.class);

  /** Asks for a region's total. */
  public record Greeting(FederationId federation) {}

  /**
   * A region as one node of its neighbour's resource tree.
   *
   * @param largest its most powerful agency
   */
  public record Offer(long power, long freePower, Capacity largest) {
    Offer minus(long taken) {
      return new Offer(power, Math.max(0, freePower - taken), largest);
    }
  }

  /**
   * A share of a job.
   *
   * @param workload the units that have not been fetched yet; none ends the share
   * @param jar in Base64, once the neighbour has said that it lacks it
   */
  public record Commission(
      FederationId federation,
      Job.Origin origin,
      UserName owner,
      AgentInfo agent,
      JobRequest request,
      Workload workload,
      @Nullable String jar) {}

  /**
   * How a share stands.
   *
   * @param done the units that are saved, of those asked after
   * @param first their first part, once it is done
   */
  public record Report(
      boolean lacksCode, long done, @Nullable Piece first, @Nullable String error) {}

  /**
   * A part that is done.
   *
   * @param checkpoint in Base64
   */
  public record Piece(long end, int version, String checkpoint) {}

  private Treaty() {}
}
