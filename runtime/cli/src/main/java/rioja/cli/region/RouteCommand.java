package rioja.cli.region;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.RiojaClient;
import rioja.cluster.region.RegionRoute;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.http.documents.IdMap;
import rioja.http.documents.Removal;

@Command(
    name = "route",
    description = "Join or part nodes of different chassis, where the site routes on demand.",
    subcommands = {RouteCommand.Add.class, RouteCommand.Remove.class, RouteCommand.Show.class},
    footer = {"%nExample:", "  rioja route add c0/s0/ep0 c1/s3/ep0"})
public final class RouteCommand extends RiojaCommand {
  private abstract static class OnPair extends RiojaCommand {
    @Parameters(index = "0", paramLabel = "A", description = "A node's name or ID.")
    String a = "";

    @Parameters(index = "1", paramLabel = "B", description = "A node's name or ID.")
    String b = "";
  }

  @Command(name = "add", description = "Join two nodes both ways, in every chassis or in none.")
  static final class Add extends OnPair {
    @Override
    public Integer call() {
      RegionRoute route = session().client().cnms().addRoute(a, b);
      session().print(route, () -> describe(route));
      return DONE;
    }
  }

  @Command(name = "remove", description = "Withdraw a route. Entries that others use stay.")
  static final class Remove extends OnPair {
    @Override
    public Integer call() {
      Removal removal = session().client().cnms().removeRoute(a, b);
      String outcome = removal.removed() ? "The route is withdrawn." : "There is no such route.";
      session().print(removal, () -> outcome);
      return DONE;
    }
  }

  @Command(name = "list", description = "List the routes, or show those of some nodes in full.")
  static final class Show extends RiojaCommand {
    @Parameters(arity = "0..2", paramLabel = "NODE", description = "Only routes with this end.")
    private List<String> ends = new ArrayList<>();

    @Override
    public Integer call() {
      RiojaClient client = session().client();
      IdMap ids = client.site().ids();
      List<DeviceName> wanted = ends.stream().map(end -> ids.find(end).name()).toList();
      List<RegionRoute> routes =
          client.cnms().routes().stream()
              .filter(route -> List.of(route.a(), route.b()).containsAll(wanted))
              .toList();
      session()
          .print(
              routes,
              () ->
                  wanted.isEmpty() || routes.isEmpty()
                      ? summary(routes)
                      : routes.stream().map(RouteCommand::describe).collect(joining("\n\n")));
      return DONE;
    }
  }

  private static String summary(List<RegionRoute> routes) {
    return Table.of(routes.stream().flatMap(route -> route.paths().stream()).toList())
        .column("FROM", RegionRoute.Path::from)
        .column("TO", RegionRoute.Path::to)
        .column("THROUGH", RouteCommand::through)
        .column("STATE", path -> path.gap() == null ? "in force" : path.gap())
        .orElse("No routes.");
  }

  private static String describe(RegionRoute route) {
    return route.paths().stream().map(RouteCommand::describe).collect(joining("\n\n"));
  }

  private static String describe(RegionRoute.Path path) {
    if (path.gap() != null) {
      return "From %s to %s: not in force, as %s".formatted(path.from(), path.to(), path.gap());
    }
    Table<RegionRoute.SharedEntry> entries =
        Table.of(path.entries())
            .column("INGRESS", RegionRoute.SharedEntry::ingress)
            .column("TO", RegionRoute.SharedEntry::to)
            .column("EXIT", RegionRoute.SharedEntry::exit)
            .column("USERS", RegionRoute.SharedEntry::users);
    return "From %s to %s, through %s\n%s%s"
        .formatted(
            path.from(),
            path.to(),
            through(path),
            entries.orElse("It needs no entry of its own."),
            path.alsoOpens().stream().map(text -> "\nAlso opens: " + text).collect(joining()));
  }

  private static String through(RegionRoute.Path path) {
    return path.chassis().stream().map(ChassisName::text).collect(joining(" > "));
  }
}
