package rioja.cli.grid;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.SignerOption;
import rioja.cli.Table;
import rioja.grid.agent.Agent;
import rioja.grid.jobs.AgentInfo;
import rioja.http.documents.Problem.Kind;
import rioja.packaging.Archives;

/** {@code rioja agent}: each method is one of its commands. */
@Command(
    name = "agent",
    description = "Sign and publish the code that jobs run.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "%nExample:",
      "  rioja agent sign render.jar --signer signer && rioja agent publish render.jar"
    })
public final class AgentCommand extends RiojaCommand {
  private static final int DIGITS_SHOWN = 12;

  /** The JSON of {@code sign}. */
  record Signed(String file, String agent) {}

  @Command(description = "Sign an agent with a release signer of the site.")
  void sign(
      @Parameters(paramLabel = "JAR", description = "The agent's bundle.") Path jar,
      @Option(names = "--out", paramLabel = "FILE", description = "Default: JAR itself.")
          @Nullable Path out,
      @Mixin SignerOption signer) {
    try {
      String name = nameOf(jar);
      Path file =
          Archives.sign(jar, signer.identity(session().home()), requireNonNullElse(out, jar));
      session()
          .print(
              new Signed(file.toString(), name),
              () -> Table.printable("%s holds the agent %s, signed.".formatted(file, name)));
    } catch (IOException e) {
      throw Kind.BAD_INPUT.because("cannot sign " + jar + ": " + e);
    }
  }

  @Command(description = "Store a signed agent for new jobs. Running ones keep their version.")
  void publish(
      @Parameters(paramLabel = "JAR", description = "What 'rioja agent sign' wrote.") Path jar) {
    AgentInfo agent = session().client().grid().publish(jar);
    session()
        .print(
            agent,
            () ->
                "The agent %s %s is published."
                    .formatted(agent.name(), Table.printable(agent.version())));
  }

  @Command(description = "List the published agents.")
  void list() {
    List<AgentInfo> agents = session().client().grid().agents();
    Table<AgentInfo> table =
        Table.of(agents)
            .column("AGENT", AgentInfo::name)
            .column("VERSION", AgentInfo::version)
            .figures("BYTES", AgentInfo::bytes)
            .column("DIGEST", agent -> agent.digest().substring(0, DIGITS_SHOWN));
    session().print(agents, () -> table.orElse("No agent is published."));
  }

  private static String nameOf(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Optional.ofNullable(file.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue(Agent.NAME_HEADER))
          .orElseThrow(
              () ->
                  Kind.BAD_INPUT.because(
                      jar + " is no agent: its manifest lacks " + Agent.NAME_HEADER));
    }
  }
}
