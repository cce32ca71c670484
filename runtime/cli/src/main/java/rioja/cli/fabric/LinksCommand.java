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
import rioja.http.documents.Merged;

@Command(
    name = "links",
    description = "List the links and fibres, with their state, width and rate.",
    footer = {"%nExample:", "  rioja links --down"})
public final class LinksCommand extends RiojaCommand {
  private static final Set<State> LIVE = EnumSet.of(State.UP, State.DEGRADED);

  @Option(names = "--down", description = "Only the links that carry no data.")
  private boolean down;

  @Override
  public Integer call() {
    Merged<PortView> ports = session().listings().ports();
    Merged<PortView> links =
        ports.with(links(ports.items())).filter(link -> !down || !LIVE.contains(link.state()));
    Table<PortView> table =
        Table.of(links.items())
            .column("PORT", PortView::port)
            .column("PEER", PortView::peer)
            .column("STATE", PortView::state)
            .column("MODE", PortView::mode)
            .column("EXPECTED", PortView::expected)
            .column("KIND", LinksCommand::kind)
            .column("DETAIL", PortView::detail);
    session().print(links, link -> link.port().device().chassis(), table, "No link is down.");
    return DONE;
  }

  private static String kind(PortView link) {
    PortRef peer = link.peer();
    return peer == null || peer.device().chassis().equals(link.port().device().chassis())
        ? "link"
        : "fibre";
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
