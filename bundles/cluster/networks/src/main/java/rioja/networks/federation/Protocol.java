package rioja.networks.federation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkState;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationId;
import rioja.coordination.lock.Fence;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Calls;
import rioja.networks.book.Flow;
import rioja.networks.book.Passage;
import rioja.networks.book.Treaty;
import rioja.networks.plan.Bottleneck;
import rioja.networks.plan.Brief;

/** What the CNMS of one region asks of another's. Each request names the federation's secret ID. */
public final class Protocol {
  public static final Method<Proposal, Reply> PROPOSE =
      new Method<>("network.propose/1", Proposal.class, Reply.class);
  public static final Method<Conclusion, Nothing> CONCLUDE =
      new Method<>("network.conclude/1", Conclusion.class, Nothing.class);
  public static final Method<Inquiry, Ruling> INQUIRE =
      new Method<>("network.inquire/1", Inquiry.class, Ruling.class);
  public static final Method<Survey, Calls.Listing> SURVEY =
      new Method<>("network.survey/1", Survey.class, Calls.Listing.class);

  /** What a proposal asks for. */
  public enum Stage {
    /** Paths for the probe's bandwidth. Nothing is held. */
    PROBE,
    /** A promise of paths that carry the network. */
    RESERVE,
    /** A promise of paths, with the bandwidth if there is room. */
    CONNECT,
    /** A promise of the present paths, but for the flows between the members that are named. */
    RETREAT
  }

  /**
   * What every proposal of one change has in common.
   *
   * @param fence null for a dry run
   * @param spec null for a deletion
   * @param former the treaty that the change replaces, if there is one
   * @param newcomers the members that must be online
   */
  public record Motion(
      FederationId federation,
      RegionName coordinator,
      @Nullable Fence fence,
      NetworkName name,
      @Nullable NetworkSpec spec,
      boolean declared,
      @Nullable Treaty former,
      List<DeviceName> newcomers) {}

  /**
   * One region's part of a motion.
   *
   * @param regions all that have a part; if this one is not among them, it is to leave
   */
  public record Proposal(
      Motion motion,
      Stage stage,
      Bandwidth probe,
      List<RegionName> regions,
      List<Passage> passages,
      List<Brief.Offer> offers) {}

  /**
   * How a region would route its part.
   *
   * @param stuck a flow for which it has no path, with the reason in {@code trouble}
   */
  public record Reply(
      List<Passage> passages,
      @Nullable Bottleneck bottleneck,
      @Nullable Flow stuck,
      @Nullable String trouble,
      List<NetworkState.Reservation> links) {}

  /** Ends a change in a region, which answers once its switches hold the result. */
  public record Conclusion(
      FederationId federation, NetworkName name, Fence fence, boolean commit) {}

  /** Asks a coordinator what became of a change. */
  public record Inquiry(FederationId federation, Fence fence) {}

  /** Null while the coordinator is still at work. */
  public record Ruling(@Nullable Boolean commit) {}

  /** Asks how networks stand in a region. */
  public record Survey(FederationId federation, Calls.Query query) {}

  private Protocol() {}
}
