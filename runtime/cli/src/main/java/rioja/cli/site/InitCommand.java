package rioja.cli.site;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.packaging.Authority;

@Command(
    name = "init",
    description = "Create the site's CA and the first admin's token. It needs no board.")
final class InitCommand extends RiojaCommand {
  record Created(String directory, String ca, String tokenFile) {}

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Where they go. Default: pki in RIOJA_HOME, where other commands find them.")
  private @Nullable Path dir;

  @Override
  public Integer call() {
    Path directory = dir == null ? Authority.directoryIn(session().home()) : dir;
    Authority authority = Authority.in(directory).init();
    Created created =
        new Created(
            directory.toString(),
            authority.trustFile().toString(),
            authority.rootTokenFile().toString());
    session()
        .print(
            created,
            () ->
                """
                The CA is in %s. Back it up, and keep it off the boards.
                The first admin's token is in %s.
                Once a board runs, use it with 'rioja login https://HOST:8443'."""
                    .formatted(created.directory(), created.tokenFile()));
    return DONE;
  }
}
