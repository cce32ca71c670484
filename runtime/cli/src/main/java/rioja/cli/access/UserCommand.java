package rioja.cli.access;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.AccessClient;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.http.documents.User;

@Command(
    name = "user",
    description = "Manage who may use the region.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"%nExample:", "  rioja user add night-shift --role operator > night-shift.token"})
public final class UserCommand extends RiojaCommand {
  private static final String NAME = "The user.";
  private static final String ROLES = "viewer, operator or admin.";

  @Command(description = "Add a user, and print its first token.")
  void add(
      @Parameters(paramLabel = "NAME", description = NAME) UserName name,
      @Option(names = "--role", required = true, paramLabel = "ROLE", description = ROLES)
          UserRole role) {
    AccessClient access = session().client().access();
    access.add(name, role);
    TokenCommand.show(session(), access.createToken(name, ""));
  }

  @Command(description = "List the users.")
  void list() {
    List<User> users = session().client().access().users();
    session()
        .print(
            users,
            () ->
                Table.of(users)
                    .column("USER", User::name)
                    .column("ROLE", User::role)
                    .column("TOKENS", user -> user.tokens().size())
                    .orElse("No users; only the root token gets in."));
  }

  @Command(description = "Give a user another role.")
  void role(
      @Parameters(paramLabel = "NAME", description = NAME) UserName name,
      @Parameters(paramLabel = "ROLE", description = ROLES) UserRole role) {
    session()
        .print(
            session().client().access().setRole(name, role),
            () -> name + " is now " + Table.show(role) + ".");
  }

  @Command(description = "Remove a user, and revoke all its tokens.")
  void remove(@Parameters(paramLabel = "NAME", description = NAME) UserName name) {
    session().print(session().client().access().remove(name), () -> name + " is removed.");
  }
}
