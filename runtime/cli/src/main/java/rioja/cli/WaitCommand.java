package rioja.cli;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.client.RiojaClient;
import rioja.http.documents.Settled;

@Command(
    name = "wait",
    description = {
      "Wait until every chassis has a live primary that finds nothing to change,",
      "the CNMS has routed between them, and the networks have been built or rerouted.",
      "The sweep and the audit that show this both begin after the call."
    },
    footer = {"%nExample:", "  rioja lab pull c0/s3 && rioja wait --timeout 10s"})
final class WaitCommand extends RiojaCommand {
  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "Such as 500ms, 30s or 2m. Default: 30s.")
  private Duration timeout = Duration.ofSeconds(30);

  @Option(names = "--answering", description = "Leave out a chassis of which no board answers.")
  private boolean answering;

  @Override
  public Integer call() {
    List<Settled> settled =
        session().chosenChassis().isPresent()
            ? List.of(session().chassis().settle(timeout))
            : settleRegion(session().client());
    session()
        .print(
            settled,
            () -> settled.stream().map(WaitCommand::describe).collect(Collectors.joining("\n")));
    return DONE;
  }

  private List<Settled> settleRegion(RiojaClient region) {
    return answering ? region.settleAnswering(timeout) : region.settle(timeout);
  }

  private static String describe(Settled chassis) {
    return "%s has settled: primary %s, term %s, site revision %d."
        .formatted(chassis.chassis(), chassis.primary(), chassis.term(), chassis.siteRevision());
  }
}
