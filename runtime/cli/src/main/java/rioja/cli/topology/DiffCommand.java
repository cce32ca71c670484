package rioja.cli.topology;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.fabric.ChassisName;
import rioja.fabric.site.Site;
import rioja.http.documents.Merged;
import rioja.http.documents.Silence;

@Command(
    name = "diff",
    description =
        "Compare the fabric with a saved topology or a site file. Exits with 1 if it differs.",
    footer = {"%nExamples:", "  rioja diff before.json", "  rioja diff site.yaml after.json"})
public final class DiffCommand extends RiojaCommand {
  @Parameters(
      index = "0",
      paramLabel = "EXPECTED",
      description = "A saved topology or a site file.")
  private Path expectedFile = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FOUND",
      description = "Another. Default: the region as it is now.")
  private @Nullable Path foundFile;

  @Override
  public Integer call() {
    TopologyFile file = TopologyFile.read(expectedFile);
    Subject subject = Subject.of(session(), foundFile);
    Snapshot found = subject.snapshot();
    Snapshot expected = file.nearest(found).only(scope(file, found, subject.declared()));
    List<Silence> silent =
        Stream.concat(expected.silent().stream(), found.silent().stream()).toList();
    Predicate<ChassisName> heard =
        name -> silent.stream().noneMatch(each -> each.chassis().equals(name));
    List<Difference> differences =
        Difference.between(
            expected.only(heard), found.only(heard), file instanceof TopologyFile.Declared);
    Table<Difference> table =
        Table.of(differences)
            .column("CHANGE", Difference::change)
            .column("KIND", Difference::kind)
            .column("NAME", Difference::name)
            .column("EXPECTED", Difference::expected)
            .column("FOUND", Difference::found);
    session()
        .print(
            new Merged<>(differences, silent),
            () ->
                table.orElse(
                    silent.isEmpty() ? "There is no difference." : "The rest does not differ."));
    silent.forEach(
        each -> session().note("rioja: " + each.chassis() + " was not compared: " + each.reason()));
    return differences.isEmpty() && silent.isEmpty() ? DONE : FAILED;
  }

  /** A site may have other regions too, which a region's snapshot is not expected to show. */
  private Predicate<ChassisName> scope(TopologyFile file, Snapshot found, boolean wholeSite) {
    if (session().chosenChassis().isPresent()) {
      return session().chosenChassis().get()::equals;
    }
    if (wholeSite || !(file instanceof TopologyFile.Declared declared)) {
      return any -> true;
    }
    List<ChassisName> shown = found.chassis();
    Set<ChassisName> members =
        declared.site().regions().stream()
            .map(Site.Region::chassis)
            .filter(region -> !Collections.disjoint(region, shown))
            .flatMap(List::stream)
            .collect(Collectors.toSet());
    return name -> members.isEmpty() || members.contains(name);
  }
}
