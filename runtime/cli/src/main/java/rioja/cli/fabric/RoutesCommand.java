package rioja.cli.fabric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.routing.RouteTables.Route;
import rioja.http.documents.Problem;

@Command(
    name = "routes",
    description = "List the entries that the primary has put in the switches' tables.",
    footer = {"%nExamples:", "  rioja routes c0/sw0", "  rioja routes --to c0/s3/ep0"})
public final class RoutesCommand extends RiojaCommand {
  @Parameters(arity = "0..1", paramLabel = "SWITCH", description = "Only this switch's.")
  private @Nullable DeviceName at;

  @Option(names = "--to", paramLabel = "NODE", description = "Only those to this name or ID.")
  private @Nullable String to;

  @Override
  public Integer call() {
    Optional<DeviceName> onlySwitch = Optional.ofNullable(at);
    Optional<NodeArgument> onlyNode = Optional.ofNullable(to).map(NodeArgument::new);
    ChassisView view =
        onlySwitch
            .map(DeviceName::chassis)
            .or(() -> onlyNode.flatMap(node -> node.holder(session())))
            .map(session()::chassis)
            .orElseGet(session()::chassis)
            .view();
    onlySwitch.ifPresent(name -> requireSwitch(view, name));
    Optional<DeviceId> onlyId = onlyNode.map(node -> idOf(view, node));
    List<Route> routes =
        view.routes().routes().stream()
            .filter(route -> onlySwitch.map(route.at()::equals).orElse(true))
            .filter(route -> onlyId.map(route.destination()::equals).orElse(true))
            .toList();
    Map<DeviceId, DeviceName> names = new HashMap<>();
    view.nodes().forEach(node -> names.put(node.id(), node.name()));
    Table<Route> table =
        Table.of(routes)
            .column("SWITCH", Route::at)
            .column("ID", Route::destination)
            .column("NODE", route -> names.get(route.destination()))
            .column("EXIT", Route::port);
    session().print(routes, () -> table.orElse("No routes."));
    return DONE;
  }

  private static void requireSwitch(ChassisView view, DeviceName name) {
    if (view.switches().stream().map(SwitchView::name).noneMatch(name::equals)) {
      throw Problem.Kind.NOT_FOUND.because(view.chassis() + " has no switch " + name);
    }
  }

  private static DeviceId idOf(ChassisView view, NodeArgument wanted) {
    return view.nodes().stream()
        .filter(node -> wanted.names(node.name(), node.id()))
        .map(NodeView::id)
        .findAny()
        .orElseThrow(
            () -> Problem.Kind.NOT_FOUND.because(view.chassis() + " has no node " + wanted.text()));
  }
}
