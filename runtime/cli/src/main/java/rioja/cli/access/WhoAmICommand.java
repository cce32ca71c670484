package rioja.cli.access;

import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.access.Caller;

@Command(name = "whoami", description = "Show whose token is in use, and its role.")
public final class WhoAmICommand extends RiojaCommand {
  @Override
  public Integer call() {
    Caller caller = session().client().access().whoAmI();
    session()
        .print(
            caller,
            () ->
                "%s (%s), with the token %s"
                    .formatted(caller.user(), Table.show(caller.role()), caller.token()));
    return DONE;
  }
}
