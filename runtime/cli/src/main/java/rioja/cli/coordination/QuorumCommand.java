package rioja.cli.coordination;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.quorum.Algorithm;
import rioja.quorum.Quorums;

@Command(
    name = "quorum",
    description = {
      "Find the base of cyclic quorums for N members. Needs no board.",
      "Member i's quorum is the base with i added to each, modulo N."
    },
    footer = {"%nExamples:", "  rioja quorum 100", "  rioja quorum 15 --algorithm paper --json"})
public final class QuorumCommand extends RiojaCommand {
  private record Result(int n, List<Integer> base, long attempts) {}

  @Parameters(paramLabel = "N", description = "1 to " + Quorums.MOST_MEMBERS + ".")
  private int members;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: best.")
  private Algorithm algorithm = Algorithm.BEST;

  @Option(
      names = "--limit",
      paramLabel = "ATTEMPTS",
      description = "When a search gives up. Default: some seconds' worth.")
  private @Nullable Long limit;

  @Override
  public Integer call() {
    Quorums.Found found =
        limit == null ? Quorums.find(members, algorithm) : Quorums.find(members, algorithm, limit);
    Result result = new Result(members, found.cover().base(), found.attempts());
    session().print(result, () -> describe(result));
    return DONE;
  }

  private String describe(Result result) {
    String base = result.base().stream().map(String::valueOf).collect(joining(" "));
    String found = "base: %s%nsize: %d".formatted(base, result.base().size());
    return algorithm == Algorithm.BEST ? found : found + "\nattempts: " + result.attempts();
  }
}
