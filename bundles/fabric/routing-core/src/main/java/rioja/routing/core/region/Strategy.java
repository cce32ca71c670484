package rioja.routing.core.region;

import java.util.List;
import java.util.stream.IntStream;

/** The choices that an engine makes. None of them can make a plan unsafe or incomplete. */
public interface Strategy {
  /** Up/down turns from the best connected switch, and the shortest paths over them. */
  Strategy PLAIN =
      new Strategy() {
        @Override
        public Order order(Graph graph, LocalTraffic local, int[] given, double keptShare) {
          Order upDown = UpDown.hubsFirst(graph, channel -> true);
          int[] wanted =
              UpDown.turns(graph, upDown, IntStream.range(0, graph.channels())).toArray();
          return new Dependencies(graph, upDown).addEach(given).addEach(wanted).order();
        }

        @Override
        public void improve(Graph graph, Order order, List<Tree> trees, Loads loads) {
          // The paths are the shortest already.
        }
      };

  /**
   * The order that routes should follow. The planner departs from it to join what it leaves apart.
   *
   * @param given the turns that should lead forward in it, the weightiest first
   * @param keptShare the share of all flows that have a working route, from 0 to 1
   */
  Order order(Graph graph, LocalTraffic local, int[] given, double keptShare);

  /** May move flows, within the order, at the entries that the trees leave open. */
  void improve(Graph graph, Order order, List<Tree> trees, Loads loads);
}
