package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkState;
import rioja.cluster.region.RegionName;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;

/**
 * One region's part in a network.
 *
 * @param declared by the site file
 * @param treaty null unless other regions have a part too
 * @param chassis those that have a member, or lie on a path
 */
public record Part(
    NetworkSpec spec,
    boolean declared,
    @Nullable Treaty treaty,
    List<ChassisName> chassis,
    Condition condition) {
  public Part {
    requireNonNull(spec);
    chassis = List.copyOf(chassis);
    requireNonNull(condition);
  }

  public NetworkName name() {
    return spec.name();
  }

  public NetworkState.Tier tier() {
    if (treaty != null) {
      return NetworkState.Tier.FEDERATION;
    }
    return spec.chassis().size() == 1 ? NetworkState.Tier.CHASSIS : NetworkState.Tier.REGION;
  }

  public List<RegionName> regions() {
    return treaty == null ? List.of() : treaty.regions();
  }

  /** The books in which it has a share. Only what is in one outlasts the loss of etcd. */
  public List<BookId> books() {
    boolean sealed =
        spec.isolated()
            && spec.chassis().size() > 1
            && !Collections.disjoint(chassis, spec.chassis());
    return Stream.concat(
            chassis.stream().map(BookId::new),
            sealed || chassis.isEmpty() ? Stream.of(BookId.SEALS) : Stream.empty())
        .toList();
  }

  public NetworkState describe(@Nullable List<NetworkState.Reservation> links) {
    NetworkState.State state =
        condition.trouble() == null ? NetworkState.State.ACTIVE : NetworkState.State.DEGRADED;
    return describe(state, condition.trouble(), links);
  }

  public NetworkState describe(
      NetworkState.State state,
      @Nullable String trouble,
      @Nullable List<NetworkState.Reservation> links) {
    return new NetworkState(
        spec.name(),
        spec.members(),
        spec.bandwidth(),
        spec.priority(),
        spec.isolated(),
        tier(),
        state,
        trouble,
        declared,
        regions(),
        links);
  }
}
