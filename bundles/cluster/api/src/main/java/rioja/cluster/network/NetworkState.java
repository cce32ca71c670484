package rioja.cluster.network;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;

/**
 * A logical network as it stands.
 *
 * @param trouble why it is degraded or pending, or null
 * @param declared whether the site file declares it, and so alone can change it
 * @param regions those that have a part in it, if its tier is the federation
 * @param links what it reserves, or null in a list of networks
 */
public record NetworkState(
    NetworkName name,
    List<DeviceName> members,
    Bandwidth bandwidth,
    int priority,
    boolean isolated,
    Tier tier,
    State state,
    @Nullable String trouble,
    boolean declared,
    List<RegionName> regions,
    @Nullable List<Reservation> links) {
  /** Who builds it. */
  public enum Tier {
    /** The primary of its one chassis. */
    CHASSIS,
    /** The CNMS. */
    REGION,
    /** A CNMS under the mutex. */
    FEDERATION
  }

  /** How it stands. */
  public enum State {
    ACTIVE,
    /** It lacks its bandwidth, a member or a path. */
    DEGRADED,
    /** The site file declares it, and it has not been built yet. */
    PENDING,
    /** The answer of a dry run. */
    PLANNED
  }

  /** What a network holds on one direction of a link. */
  public record Reservation(PortRef from, PortRef to, Bandwidth reserved) {}

  public NetworkState {
    members = List.copyOf(members);
    regions = List.copyOf(regions);
  }

  public NetworkSpec spec() {
    return new NetworkSpec(name, members, bandwidth, priority, isolated);
  }
}
