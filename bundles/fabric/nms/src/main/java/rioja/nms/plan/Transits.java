package rioja.nms.plan;

import java.util.List;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.RouteTables;

/** Reads off installed tables which fibres they make wait on which. */
public final class Transits {
  private Transits() {}

  public static List<Transit> madeBy(Border border, RouteTables local, RemoteTables remote) {
    TurnGraph graph = new TurnGraph(border);
    border.turnsOf(local).forEach(graph::add);
    remote.turns(border).forEach(graph::add);
    return border.fibres().stream()
        .flatMap(in -> graph.fibresAwaitedFrom(in).map(out -> new Transit(in, out)))
        .toList();
  }
}
