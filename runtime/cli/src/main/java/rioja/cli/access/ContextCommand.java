package rioja.cli.access;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.Contexts;
import rioja.http.documents.Problem.Kind;

@Command(
    name = "context",
    description = "Choose among the lab and the regions that 'rioja login' saved.",
    synopsisSubcommandLabel = "COMMAND")
public final class ContextCommand extends RiojaCommand {
  record Entry(String name, boolean current, URI api) {}

  @Command(description = "List them.")
  void list() throws IOException {
    Contexts contexts = contexts();
    List<Entry> entries =
        contexts.names().stream()
            .map(
                name ->
                    new Entry(
                        name,
                        name.equals(contexts.current()),
                        contexts.load(name).boards().get(0).api()))
            .toList();
    session()
        .print(
            entries,
            () ->
                Table.of(entries)
                    .column("NAME", Entry::name)
                    .column("CURRENT", entry -> entry.current() ? "*" : "")
                    .column("API", Entry::api)
                    .orElse("No contexts."));
  }

  @Command(description = "Make one the current.")
  void use(@Parameters(paramLabel = "NAME", description = "The context.") String name)
      throws IOException {
    contexts().use(name);
    list();
  }

  @Command(description = "Forget a login. Its token stays valid until it is revoked.")
  void remove(@Parameters(paramLabel = "NAME", description = "The context.") String name)
      throws IOException {
    if (name.equals(Contexts.LAB)) {
      throw Kind.BAD_INPUT.because("the lab's context goes with 'rioja lab down'");
    }
    contexts().remove(name);
    list();
  }

  private Contexts contexts() {
    return session().connection().contexts();
  }
}
