package rioja.cli.access;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Session;
import rioja.cli.Table;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.http.documents.User;

@Command(name = "token", description = "Manage users' tokens.", synopsisSubcommandLabel = "COMMAND")
public final class TokenCommand extends RiojaCommand {
  record Entry(String id, UserName user, String label, long created) {}

  /** Only the token goes to standard output, so that it can be saved as it is. */
  static void show(Session session, NewToken made) {
    session.note("This is " + made + ". It cannot be shown again.");
    session.print(made, made::token);
  }

  @Command(description = "Make another token for a user, and print it.")
  void create(
      @Parameters(paramLabel = "USER", description = "The user.") UserName user,
      @Option(
              names = "--label",
              paramLabel = "TEXT",
              defaultValue = "",
              description = "What it is for.")
          String label) {
    show(session(), session().client().access().createToken(user, label));
  }

  @Command(description = "List the tokens by their IDs.")
  void list() {
    List<Entry> tokens =
        session().client().access().users().stream()
            .flatMap(
                user ->
                    user.tokens().stream()
                        .map(
                            token ->
                                new Entry(token.id(), user.name(), token.label(), token.created())))
            .toList();
    session()
        .print(
            tokens,
            () ->
                Table.of(tokens)
                    .column("ID", Entry::id)
                    .column("USER", Entry::user)
                    .column("CREATED", token -> Table.time(token.created()))
                    .column("LABEL", Entry::label)
                    .orElse("No tokens."));
  }

  @Command(description = "Revoke a token.")
  void revoke(
      @Parameters(paramLabel = "ID", description = "As 'rioja token list' shows it.") String id) {
    User holder = session().client().access().revoke(id);
    session().print(holder, () -> "The token " + id + " of " + holder.name() + " is revoked.");
  }
}
