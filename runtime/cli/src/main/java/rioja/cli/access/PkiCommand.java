package rioja.cli.access;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import rioja.cli.RiojaCommand;
import rioja.http.documents.Problem.Kind;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Purpose;

@Command(
    name = "pki",
    description = "Issue certificates from the CA that 'site init' made. It needs no board.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "%nExamples:",
      "  rioja pki issue board c0/ctl0 --host ctl0 --out c0-ctl0",
      "  rioja pki issue release build-server --out signer"
    })
public final class PkiCommand extends RiojaCommand {
  record Written(String directory) {}

  record Issued(String directory, String subject, long expires) {}

  private static final int MOST_DAYS = 7300;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The CA's directory. Default: pki in RIOJA_HOME.")
  private @Nullable Path dir;

  @Command(description = "Write a new key and certificate. Over earlier ones, this renews them.")
  void issue(
      @Parameters(paramLabel = "board|etcd|release|client", description = "What they are for.")
          Purpose purpose,
      @Parameters(paramLabel = "NAME", description = "Whose they are, such as c0/ctl0.")
          BoardName name,
      @Option(
              names = "--host",
              paramLabel = "HOST",
              split = ",",
              description = "A name or an address at which a board or etcd is reached.")
          @Nullable List<String> hosts,
      @Option(
              names = "--days",
              paramLabel = "N",
              defaultValue = "825",
              description = "Default: 825.")
          int days,
      @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where they go.")
          Path out) {
    if (days < 1 || days > MOST_DAYS) {
      throw Kind.BAD_INPUT.because("--days is 1 to " + MOST_DAYS);
    }
    if (hosts == null && (purpose == Purpose.BOARD || purpose == Purpose.ETCD)) {
      throw Kind.BAD_INPUT.because("give each name or address of " + name + " with --host");
    }
    if (purpose == Purpose.CLIENT) {
      session().note("These open all of etcd, so give them only to an admin.");
    }
    KeyChain issued =
        Authority.in(directory())
            .issue(purpose, name, hosts == null ? List.of() : hosts, Duration.ofDays(days), out);
    session()
        .print(
            new Issued(out.toString(), issued.toString(), issued.end().toEpochMilli()),
            () ->
                "%s holds the credentials of %s, good until %s."
                    .formatted(out, name, issued.end()));
  }

  @Command(description = "Give the CA a new key. Old certificates stay good until --finish.")
  void rotate(
      @Option(names = "--finish", description = "Stop trusting the old key.") boolean finish) {
    Authority authority = Authority.in(directory());
    if (finish) {
      tell(
          "The CA has dropped its old key. Now copy "
              + authority.finishRotation().trustFile()
              + " to every holder, restart the members of etcd in turn, and log in again.");
    } else {
      authority.rotate();
      tell(
          "The CA has a new key. Issue every holder's credentials again, then run this with --finish.");
    }
  }

  @Command(name = "root-token", description = "Replace the root token.")
  void rootToken() {
    Authority.in(directory()).renewRootToken();
    tell(
        "There is a new root token. The old one works on each board until it gets "
            + directory().resolve(Authority.ROOT_HASH)
            + ".");
  }

  private void tell(String message) {
    session().print(new Written(directory().toString()), () -> message);
  }

  private Path directory() {
    return dir == null ? Authority.directoryIn(session().home()) : dir;
  }
}
