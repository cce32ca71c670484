package rioja.cli.fabric;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.PortView.State;

@Command(
    name = "links",
    description = "List a chassis's links, with their state, width and rate.",
    footer = {"%nExample:", "  rioja links --down"})
public final class LinksCommand extends RiojaCommand {
  private static final Set<State> LIVE = EnumSet.of(State.UP, State.DEGRADED, State.BRIDGE);

  @Option(names = "--down", description = "Only the links that carry no data.")
  private boolean down;

  @Override
  public Integer call() {
    List<PortView> links =
        links(session().chassis().ports()).stream()
            .filter(link -> !down || !LIVE.contains(link.state()))
            .toList();
    Table<PortView> table =
        Table.of(links)
            .column("PORT", PortView::port)
            .column("PEER", PortView::peer)
            .column("STATE", PortView::state)
            .column("MODE", PortView::mode)
            .column("EXPECTED", PortView::expected)
            .column("DETAIL", PortView::detail);
    session().print(links, () -> table.orElse("No link is down."));
    return DONE;
  }

  /** Leaves out spare ports, and the second end of a link whose ends agree. */
  static List<PortView> links(List<PortView> ports) {
    Map<PortRef, PortView> links = new LinkedHashMap<>();
    for (PortView port : ports) {
      PortView otherEnd = links.get(port.peer());
      boolean spare = port.peer() == null && port.state() == State.DOWN;
      if (!spare && (otherEnd == null || otherEnd.state() != port.state())) {
        links.put(port.port(), port);
      }
    }
    return List.copyOf(links.values());
  }
}
