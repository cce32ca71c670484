package rioja.cli.site;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.http.documents.Problem;
import rioja.nms.plan.OfflinePlan;
import rioja.routing.astar.AStarEngine;
import rioja.routing.balanced.BalancedEngine;

@Command(
    name = "plan",
    description = {
      "Route each region with every slot filled, and print the tables as JSON. Needs no board.",
      "The form is that of 'rioja lab dump'."
    },
    footer = {"%nExample:", "  rioja plan site.yaml > plan.json"})
public final class PlanCommand extends RiojaCommand {
  @Parameters(paramLabel = "SITE", description = "A site file.")
  private Path file = Path.of("");

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "The routing engine: astar, or by default balanced.")
  private String engineName = "balanced";

  @Override
  public Integer call() throws IOException {
    RoutingEngine engine = engine(List.of(new AStarEngine(), new BalancedEngine()));
    Site site = SiteFile.read(file);
    Predicate<ChassisName> chosen =
        SiteFile.chosen(session(), site.chassis().stream().map(Chassis::name).toList());
    List<Chassis> chassis =
        site.chassis().stream().filter(each -> chosen.test(each.name())).toList();
    List<Topology.Trunk> fibres = new ArrayList<>();
    Map<ChassisName, ChassisRoutes> routes = new HashMap<>();
    for (Site.Region region : site.regions()) {
      RegionRequest request =
          OfflinePlan.request(
              chassis.stream().filter(each -> region.chassis().contains(each.name())).toList(),
              site.fibres());
      fibres.addAll(request.fibres());
      routes.putAll(engine.routeRegion(request));
    }
    if (fibres.size() < site.fibres().size()) {
      session().note("rioja: fibres that leave a region, or the chosen chassis, are left out");
    }
    new PlanDump(chassis, fibres, routes).writeTo(session().out());
    return DONE;
  }

  private RoutingEngine engine(List<RoutingEngine> installed) {
    List<String> names = installed.stream().map(RoutingEngine::name).toList();
    if (!names.contains(engineName)) {
      throw Problem.Kind.BAD_INPUT.because(
          "no engine named '%s' is installed; the engines are %s".formatted(engineName, names));
    }
    return installed.get(names.indexOf(engineName));
  }
}
