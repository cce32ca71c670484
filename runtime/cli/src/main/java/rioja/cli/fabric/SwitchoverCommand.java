package rioja.cli.fabric;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;

@Command(name = "switchover", description = "Hand a chassis over to its standby. No route changes.")
public final class SwitchoverCommand extends RiojaCommand {
  @Parameters(arity = "0..1", paramLabel = "CHASSIS", description = "The same as --chassis.")
  private @Nullable ChassisName chassis;

  @Override
  public Integer call() {
    RoleState role =
        (chassis == null ? session().chassis() : session().chassis(chassis)).switchover();
    session()
        .print(
            new ChassisStatus(role.chassis(), role.primary(), role.standby(), role.term()),
            () -> "%s is now primary, in term %s.".formatted(role.primary(), role.term()));
    return DONE;
  }
}
