package rioja.cli.site;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.http.documents.Problem;
import rioja.nms.plan.OfflinePlan;
import rioja.routing.astar.AStarEngine;

@Command(
    name = "plan",
    description = {
      "Route a site with every slot filled, and print the tables as JSON. Needs no board.",
      "The form is that of 'rioja lab dump'."
    },
    footer = {"%nExample:", "  rioja plan docs/examples/dual-star.yaml > plan.json"})
public final class PlanCommand extends RiojaCommand {
  @Parameters(paramLabel = "SITE", description = "A site file.")
  private Path file = Path.of("");

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "The routing engine. Default: astar.")
  private String engineName = "astar";

  @Override
  public Integer call() {
    RoutingEngine engine = engine(List.of(new AStarEngine()));
    Site site = SiteFile.read(file);
    Predicate<ChassisName> chosen =
        SiteFile.chosen(session(), site.chassis().stream().map(Chassis::name).toList());
    List<Chassis> chassis =
        site.chassis().stream().filter(each -> chosen.test(each.name())).toList();
    if (site.chassis().size() > 1 || !site.fibres().isEmpty()) {
      session().note("rioja: each chassis is planned on its own; fibres are left out");
    }
    session()
        .printJson(
            PlanDump.of(
                chassis.stream().map(Chassis::wiring).toList(),
                chassis.stream()
                    .flatMap(each -> OfflinePlan.of(each, engine).routes().stream())
                    .toList()));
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
