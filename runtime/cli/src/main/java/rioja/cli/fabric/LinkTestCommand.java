package rioja.cli.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.http.documents.Problem.Kind;
import rioja.platform.BoardName;

@Command(
    name = "linktest",
    description = {
      "Send a pattern from one controller to another by DirectIO, and verify it.",
      "Exits with 1 if it does not arrive intact, or if an adapter has no DMA."
    },
    footer = {
      "%nExamples:",
      "  rioja linktest c0/ctl0 c0/ctl1",
      "  rioja linktest c0/ctl0 c1/ctl0 --size 4MiB --transfers 16"
    })
public final class LinkTestCommand extends RiojaCommand {
  private static final Pattern SIZE = Pattern.compile("([0-9]{1,9})(B?|KiB|MiB)");

  @Parameters(index = "0", paramLabel = "FROM", description = "The controller that sends.")
  private String from = "";

  @Parameters(index = "1", paramLabel = "TO", description = "The controller that receives.")
  private String to = "";

  @Option(
      names = "--size",
      paramLabel = "BYTES",
      description = "Of each transfer, from 8 to 4MiB. Default: 1MiB.")
  private String size = String.valueOf(LinkTestOrder.USUAL_BYTES);

  @Option(names = "--transfers", paramLabel = "N", description = "From 1 to 64. Default: 4.")
  private int transfers = LinkTestOrder.USUAL_TRANSFERS;

  @Option(names = "--seed", paramLabel = "N", description = "Chooses the pattern. Default: 0.")
  private long seed;

  @Override
  public Integer call() {
    LinkTestOrder order = new LinkTestOrder(board(from), board(to), bytes(size), transfers, seed);
    LinkTestReport report = session().client().linkTest(order);
    session().print(report, () -> describe(report));
    return report.failure() == null ? DONE : FAILED;
  }

  private static BoardName board(String text) {
    try {
      return new BoardName(text);
    } catch (IllegalArgumentException e) {
      throw Kind.BAD_INPUT.because("'" + text + "' does not name a controller, such as c0/ctl0");
    }
  }

  private static int bytes(String text) {
    Matcher parts = SIZE.matcher(text);
    if (parts.matches()) {
      int shift =
          switch (parts.group(2)) {
            case "KiB" -> 10;
            case "MiB" -> 20;
            default -> 0;
          };
      long bytes = Long.parseLong(parts.group(1)) << shift;
      if (bytes <= LinkTestOrder.MOST_BYTES) {
        return (int) bytes;
      }
    }
    throw Kind.BAD_INPUT.because("'" + text + "' is not a size up to 4MiB, such as 256 or 64KiB");
  }

  private static String describe(LinkTestReport report) {
    LinkTestOrder order = report.order();
    List<String> lines = new ArrayList<>();
    lines.add("From %s to %s".formatted(order.from(), order.to()));
    if (!report.path().isEmpty()) {
      lines.add(
          "Path: "
              + String.join(", ", report.path().stream().map(hop -> hop.at().text()).toList()));
    }
    lines.add(
        "Verified: %d of %d transfers of %d bytes"
            .formatted(report.verified(), order.transfers(), order.bytes()));
    LinkTestReport.Throughput speed = report.throughput();
    if (speed != null) {
      String label = speed.modelled() ? " (modelled by the twin, not measured)" : "";
      lines.add(
          String.format(Locale.ROOT, "Throughput: %.1f MB/s%s", speed.megabytesPerSecond(), label));
    }
    if (!report.newErrors().isEmpty()) {
      lines.add("New errors:\n" + ErrorsCommand.table(report.newErrors()));
    } else if (report.verified() > 0) {
      lines.add("New errors: none seen");
    }
    report.caveats().forEach(caveat -> lines.add("Note: " + caveat));
    lines.add(report.failure() == null ? "Passed." : "Failed: " + report.failure());
    return String.join("\n", lines);
  }
}
