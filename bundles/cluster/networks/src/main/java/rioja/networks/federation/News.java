package rioja.networks.federation;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.network.NetworkState;
import rioja.cluster.region.RegionName;
import rioja.fabric.network.NetworkName;
import rioja.networks.Calls;

/** What other regions say of the networks that they share with this one. */
final class News {
  private final Map<RegionName, Map<NetworkName, NetworkState>> heard = new HashMap<>();
  private final Set<RegionName> silent = new HashSet<>();

  void add(RegionName region, Optional<Calls.Listing> listing) {
    listing.ifPresentOrElse(
        each ->
            heard.put(
                region,
                each.networks().stream()
                    .collect(Collectors.toMap(NetworkState::name, state -> state))),
        () -> silent.add(region));
  }

  /** Traffic outlives a manager, so a silent region is noted but degrades nothing. */
  NetworkState addTo(NetworkState here) {
    List<String> troubles = new ArrayList<>(Stream.ofNullable(here.trouble()).toList());
    List<NetworkState.Reservation> links =
        new ArrayList<>(requireNonNullElse(here.links(), List.of()));
    NetworkState.State state = here.state();
    for (RegionName region : here.regions()) {
      NetworkState there = heard.getOrDefault(region, Map.of()).get(here.name());
      if (there != null) {
        links.addAll(requireNonNullElse(there.links(), List.of()));
        if (there.state() == NetworkState.State.DEGRADED) {
          state = there.state();
          troubles.add("in %s, %s".formatted(region, there.trouble()));
        }
      } else if (silent.contains(region)) {
        troubles.add(region + " does not answer, so its part is unknown");
      }
    }
    return new NetworkState(
        here.name(),
        here.members(),
        here.bandwidth(),
        here.priority(),
        here.isolated(),
        here.tier(),
        state,
        troubles.isEmpty() ? null : String.join("; ", troubles),
        here.declared(),
        here.regions(),
        here.links() == null ? null : links);
  }
}
