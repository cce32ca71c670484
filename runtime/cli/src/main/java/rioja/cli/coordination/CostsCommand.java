package rioja.cli.coordination;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.client.FederationClient;
import rioja.coordination.federation.FederationState;
import rioja.coordination.provider.CostLink;
import rioja.http.documents.Problem.Kind;
import rioja.ring.CostGraph;
import rioja.ring.NodeName;

@Command(
    name = "costs",
    description = "Set the costs between the regions, which order the ring; or print them.",
    footer = {
      "%nExample:",
      "  rioja region costs > costs.json; vi costs.json; rioja region costs costs.json"
    })
public final class CostsCommand extends RiojaCommand {
  /** What {@link GraphFile} reads. Each link is two names and a number. */
  private record Graph(long version, Set<String> roots, List<List<Object>> links) {}

  @Parameters(
      arity = "0..1",
      paramLabel = "GRAPH",
      description = "As for 'rioja ring', with the members as its roots.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    if (file == null) {
      FederationState state = session().client().federation().state();
      List<List<Object>> links = state.costs().links().stream().map(CostsCommand::spell).toList();
      session().printJson(new Graph(state.costs().version(), members(state), links));
    } else {
      FederationState state = set(new GraphFile(file).graph());
      session()
          .print(
              state,
              () ->
                  "These are costs of version %d. %s"
                      .formatted(state.costs().version(), FederationText.ring(state)));
    }
    return DONE;
  }

  private FederationState set(CostGraph graph) {
    FederationClient federation = session().client().federation();
    Set<String> members = members(federation.state());
    Set<String> roots =
        graph.roots().stream().map(NodeName::text).collect(toCollection(TreeSet::new));
    if (!roots.equals(members)) {
      throw Kind.BAD_INPUT.because(
          "%s: the roots must be the members, %s, but are %s".formatted(file, members, roots));
    }
    return federation.setCosts(
        graph.links().stream()
            .map(link -> new CostLink(link.a().text(), link.b().text(), link.cost()))
            .toList());
  }

  private static Set<String> members(FederationState state) {
    return state.members().stream()
        .map(member -> member.region().text())
        .collect(toCollection(TreeSet::new));
  }

  private static List<Object> spell(CostLink link) {
    return List.of(link.a(), link.b(), RingCommand.plain(BigDecimal.valueOf(link.cost())));
  }
}
