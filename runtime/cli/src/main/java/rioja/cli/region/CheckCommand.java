package rioja.cli.region;

import java.time.Duration;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.region.CheckReport;
import rioja.http.documents.Problem;

@Command(
    name = "check",
    description = {
      "Read the switches of every chassis, and report unreachable pairs, dependency cycles,",
      "duplicate IDs and differences from the site file.",
      "Exits with 1 if it finds something, or if a chassis is silent."
    })
public final class CheckCommand extends RiojaCommand {
  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long a chassis may take to answer. Default: 30s.")
  private Duration timeout = Duration.ofSeconds(30);

  @Override
  public Integer call() {
    if (session().chosenChassis().isPresent()) {
      throw Problem.Kind.BAD_INPUT.because("check judges the whole region; leave out --chassis");
    }
    CheckReport report = session().client().cnms().check(timeout);
    session().print(report, () -> describe(report));
    return report.passed() ? DONE : FAILED;
  }

  private static String describe(CheckReport report) {
    return "Read %d chassis, and judged %d pairs.\n".formatted(report.read().size(), report.pairs())
        + (report.silent().isEmpty() ? "" : "Silent, and not judged: " + report.silent() + "\n")
        + describe("Unreachable pairs", report.unreachable())
        + describe("Dependency cycles", report.cycles())
        + describe("Duplicate IDs", report.duplicateIds())
        + describe("Differences from the site", report.differences())
        + (report.passed() ? "The region is sound." : "The check has failed.");
  }

  private static String describe(String heading, CheckReport.Findings findings) {
    return findings.examples().stream()
        .map(example -> "  " + Table.show(example) + "\n")
        .collect(Collectors.joining("", heading + ": " + findings.count() + "\n", ""));
  }
}
