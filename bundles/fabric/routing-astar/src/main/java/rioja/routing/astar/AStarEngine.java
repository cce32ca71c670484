package rioja.routing.astar;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology.Destination;

/**
 * Routes each pair by the shortest path over the permitted turns. It gives each switch one exit for
 * each ID, whatever the ingress port, so its tables fit any switch that can hold the IDs at all.
 */
@Component
public final class AStarEngine implements RoutingEngine {
  @Override
  public String name() {
    return "astar";
  }

  @Override
  public RouteTables route(RoutingRequest request) {
    Network network = new Network(request);
    // Management goes first, and so has the first choice of links.
    List<Tree> trees =
        request.topology().destinations().stream()
            .sorted(Comparator.comparing((Destination d) -> !d.management()))
            .map(destination -> Tree.keeping(request.installed(), destination, network))
            .toList();
    for (Tree tree : trees) {
      for (int source : network.sourcesFor(tree.destination())) {
        if (!tree.reaches(source)) {
          new Search(network, tree).from(source).ifPresent(tree::graft);
        }
      }
    }
    Map<RouteTables.Entry, Integer> exits = new HashMap<>();
    trees.forEach(tree -> tree.addEntriesTo(exits));
    return new RouteTables(exits);
  }
}
