package rioja.cli.coordination;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.ring.NodeName;
import rioja.ring.Ring;

@Command(
    name = "ring",
    description = "Find the cheapest tour of a network's root servers. Needs no board.",
    footer = {"%nExample:", "  rioja ring graph.json"})
public final class RingCommand extends RiojaCommand {
  private record Leg(List<JsonNode> path, BigDecimal cost) {}

  private record Result(List<JsonNode> order, BigDecimal cost, boolean exact, List<Leg> legs) {}

  @Parameters(
      paramLabel = "GRAPH",
      description = "JSON: {\"roots\": [a, b], \"links\": [[a, b, cost]]}.")
  private Path file = Path.of("");

  @Override
  public Integer call() throws IOException {
    GraphFile input = new GraphFile(file);
    Ring ring = Ring.through(input.graph());
    List<Leg> legs =
        ring.legs().stream()
            .map(leg -> new Leg(input.spell(leg.path()), plain(leg.cost())))
            .toList();
    Result result = new Result(input.spell(ring.order()), plain(ring.cost()), ring.exact(), legs);
    session().print(result, () -> describe(ring));
    return DONE;
  }

  private static String describe(Ring ring) {
    StringBuilder text = new StringBuilder();
    for (Ring.Leg leg : ring.legs()) {
      String path = leg.path().stream().map(NodeName::text).collect(joining(" > "));
      text.append("%s: %s%n".formatted(Table.printable(path), plain(leg.cost())));
    }
    String verdict = ring.exact() ? "the least possible" : "the least found";
    return text + "total: %s, %s".formatted(plain(ring.cost()), verdict);
  }

  /** 120 rather than 120.0 or 1.2E+2. */
  static BigDecimal plain(BigDecimal cost) {
    return new BigDecimal(cost.stripTrailingZeros().toPlainString());
  }
}
