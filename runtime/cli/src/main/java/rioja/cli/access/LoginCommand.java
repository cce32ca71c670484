package rioja.cli.access;

import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.Connection;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.BoardClient;
import rioja.client.Context;
import rioja.client.Contexts;
import rioja.client.Login;
import rioja.cluster.access.Caller;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.cluster.region.CnmsInstance;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem.Kind;
import rioja.platform.BoardName;

@Command(
    name = "login",
    description = "Check a token with a region, and keep both as the current context.",
    footer = {
      "%nExamples:",
      "  rioja login https://ctl0:8443    # as the first admin, after 'rioja site init'",
      "  rioja login https://ctl0:8443 --ca ca.pem --token-file token --name plant"
    })
public final class LoginCommand extends RiojaCommand {
  record LoggedIn(String context, UserName user, UserRole role) {}

  @Parameters(
      paramLabel = "URLS",
      description = "One board's address, or several with commas between.")
  private String addresses = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The context's. Default: the region's.")
  private @Nullable String name;

  @Override
  public Integer call() throws IOException {
    Login login = session().connection().login(Connection.addresses(addresses));
    Map<BoardName, Context.Address> boards = new LinkedHashMap<>();
    Caller caller = Caller.ROOT;
    String region = "";
    for (URI api : Connection.addresses(addresses)) {
      BoardClient board = new BoardClient(api, login);
      caller = board.whoAmI();
      BoardStatus status = board.status();
      region = Objects.requireNonNullElse(status.region(), "default");
      boards.put(status.board(), new Context.Address(status.board(), region, api));
      for (CnmsInstance other : status.cnms()) {
        Optional<URI> published = BoardClient.address(other.address(), api);
        if (published.isPresent()) {
          boards.putIfAbsent(
              other.board(), new Context.Address(other.board(), region, published.get()));
        }
      }
    }
    String context = Objects.requireNonNullElse(name, region);
    if (context.equals(Contexts.LAB)) {
      throw Kind.BAD_INPUT.because("the context 'lab' is the lab's; choose another with --name");
    }
    session()
        .connection()
        .contexts()
        .save(context, new Context(List.copyOf(boards.values()), login));
    LoggedIn result = new LoggedIn(context, caller.user(), caller.role());
    session()
        .print(
            result,
            () ->
                "Logged in as %s (%s). The current context is %s."
                    .formatted(result.user(), Table.show(result.role()), context));
    return DONE;
  }
}
