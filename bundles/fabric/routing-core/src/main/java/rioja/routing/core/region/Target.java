package rioja.routing.core.region;

import java.util.Arrays;
import java.util.List;
import rioja.fabric.DeviceId;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;

/**
 * A chassis as a destination: where routes to it end, where they cannot go, and where they went.
 */
final class Target {
  private final Graph graph;
  private final int chassis;
  private final boolean[] goals;
  private final boolean[] closed;
  private final int[] installed;

  Target(Graph graph, int chassis) {
    this.graph = graph;
    this.chassis = chassis;
    List<DeviceId> ids =
        graph.member(chassis).topology().destinations().stream().map(Destination::id).toList();
    closed = new boolean[graph.switches()];
    for (int at = 0; at < closed.length; at++) {
      closed[at] =
          graph.chassisOf(at) == chassis
              || (graph.isFlat(at) && !graph.node(at).shape().holds(ids));
    }
    goals = new boolean[graph.inlets()];
    for (int fibre = graph.firstFibre(); fibre < graph.channels(); fibre++) {
      goals[fibre] = graph.chassisOf(graph.to(fibre)) == chassis && delivers(graph.to(fibre));
    }
    installed = new int[graph.inlets()];
    Arrays.fill(installed, Graph.NONE);
  }

  int chassis() {
    return chassis;
  }

  /** Whether a channel enters the chassis where its local tables carry packets on. */
  boolean isGoal(int inlet) {
    return goals[inlet];
  }

  /** Whether a switch can have no entry: it is in the chassis, or too small for its IDs. */
  boolean isClosed(int at) {
    return closed[at];
  }

  /** The endpoints that could send to it. */
  int[] sources() {
    int[] sources = new int[graph.inlets() - graph.channels()];
    int count = 0;
    for (int source = graph.channels(); source < graph.inlets(); source++) {
      if (!closed[graph.to(source)]) {
        sources[count++] = source;
      }
    }
    return Arrays.copyOf(sources, count);
  }

  int installedExit(int inlet) {
    return installed[graph.entryOf(inlet)];
  }

  void noteInstalled(int inlet, int exit) {
    if (!closed[graph.to(inlet)]) {
      installed[graph.entryOf(inlet)] = exit;
    }
  }

  /**
   * The inlets that the installed tables lead through from this one on; none unless they arrive.
   */
  int[] installedPath(int start) {
    int length = 1;
    for (int at = start; !isGoal(at); at = installedExit(at)) {
      int exit = installedExit(at);
      if (exit == Graph.NONE || exit == Graph.reverse(at) || length++ > graph.channels()) {
        return Search.NO_PATH;
      }
    }
    int[] path = new int[length];
    path[0] = start;
    for (int hop = 1; hop < length; hop++) {
      path[hop] = installedExit(path[hop - 1]);
    }
    return path;
  }

  private boolean delivers(int at) {
    Member member = graph.member(chassis);
    Topology topology = member.topology();
    return !member.frozen()
        || topology.destinations().stream()
            .noneMatch(
                to ->
                    member.installed().local().path(topology, graph.node(at).name(), to).isEmpty());
  }
}
