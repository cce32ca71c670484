package rioja.routing.core.chassis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rioja.fabric.DeviceName;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology.Destination;

/**
 * Routes each pair by the shortest path over the permitted turns. It gives each switch one exit for
 * each ID, whatever the ingress port, so its tables fit any switch that can hold the IDs at all.
 */
public final class ChassisRouter {
  private ChassisRouter() {}

  /**
   * Answers a request.
   *
   * @param gateways switches that must reach every ID although no endpoint of theirs may want to
   */
  public static RouteTables route(RoutingRequest request, Set<DeviceName> gateways) {
    Network network = new Network(request);
    // Management goes first, and so has the first choice of links.
    List<Tree> trees =
        request.topology().destinations().stream()
            .sorted(Comparator.comparing((Destination d) -> !d.management()))
            .map(destination -> Tree.keeping(request.installed(), destination, network))
            .toList();
    for (Tree tree : trees) {
      for (int source = 0; source < network.size(); source++) {
        if (!tree.reaches(source)
            && (tree.isWantedAt(source) || gateways.contains(network.name(source)))) {
          new Search(network, tree).from(source).ifPresent(tree::graft);
        }
      }
    }
    Map<RouteTables.Entry, Integer> exits = new HashMap<>();
    trees.forEach(tree -> tree.addEntriesTo(exits));
    return new RouteTables(exits);
  }
}
