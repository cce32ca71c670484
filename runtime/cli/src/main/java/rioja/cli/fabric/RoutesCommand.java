package rioja.cli.fabric;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.Listings;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.nms.SwitchView;
import rioja.http.documents.IdMap;
import rioja.http.documents.Merged;
import rioja.http.documents.Problem;
import rioja.http.documents.RouteEntry;

@Command(
    name = "routes",
    description = "List the entries in the switches' tables: to nodes, and to other chassis.",
    footer = {"%nExamples:", "  rioja routes c0/sw0", "  rioja routes --to c0/s3/ep0"})
public final class RoutesCommand extends RiojaCommand {
  @Parameters(arity = "0..1", paramLabel = "SWITCH", description = "Only this switch's.")
  private @Nullable DeviceName at;

  @Option(names = "--to", paramLabel = "NODE", description = "Only those to this name or ID.")
  private @Nullable String to;

  @Override
  public Integer call() {
    Listings where = at == null ? session().listings() : session().listings(at.chassis());
    Predicate<RouteEntry> wanted = route -> at == null || route.at().equals(at);
    IdMap ids = session().site().ids();
    if (to != null) {
      wanted = wanted.and(leadingTo(ids, to));
    }
    Merged<RouteEntry> routes = where.routes().filter(wanted);
    if (at != null && routes.items().isEmpty()) {
      requireSwitch(where.switches(), at);
    }
    Map<DeviceId, DeviceName> names = new HashMap<>();
    ids.nodes().forEach(node -> names.putIfAbsent(node.id(), node.name()));
    Table<RouteEntry> table =
        Table.of(routes.items())
            .column("SWITCH", RouteEntry::at)
            .column("IN", route -> route.in() == null ? "any" : route.in())
            .column("ID", RouteEntry::destination)
            .column("TO", route -> target(route, names))
            .column("EXIT", RouteEntry::port);
    session().print(routes, route -> route.at().chassis(), table, "No routes.");
    return DONE;
  }

  /** A name has several IDs where its slot takes several types of board. */
  private static Predicate<RouteEntry> leadingTo(IdMap ids, String node) {
    IdMap.Position found = ids.find(node);
    Set<DeviceId> its =
        ids.nodes().stream()
            .filter(each -> each.equals(found) || each.name().text().equals(node))
            .map(IdMap.Position::id)
            .collect(Collectors.toSet());
    return route -> its.contains(route.destination()) || route.chassis().contains(found.chassis());
  }

  private static @Nullable Object target(RouteEntry route, Map<DeviceId, DeviceName> names) {
    return route.destination() == null
        ? route.chassis().stream().map(ChassisName::text).collect(Collectors.joining(","))
        : names.get(route.destination());
  }

  private static void requireSwitch(Merged<SwitchView> switches, DeviceName name) {
    if (switches.silent().isEmpty()
        && switches.items().stream().map(SwitchView::name).noneMatch(name::equals)) {
      throw Problem.Kind.NOT_FOUND.because(name.chassis() + " has no switch " + name);
    }
  }
}
