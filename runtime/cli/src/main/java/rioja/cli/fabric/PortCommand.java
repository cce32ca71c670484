package rioja.cli.fabric;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.fabric.PortRef;
import rioja.http.documents.PortSetting;

@Command(
    name = "port",
    description = "Shut or open a switch's port.",
    subcommands = {PortCommand.Enable.class, PortCommand.Disable.class},
    footer = {"%nExample:", "  rioja port disable c0/sw0:3 && rioja wait"})
public final class PortCommand extends RiojaCommand {
  private abstract static class Setter extends RiojaCommand {
    @Parameters(paramLabel = "PORT", description = "Such as c0/sw0:3.")
    private @Nullable PortRef port;

    int set(boolean enabled) {
      PortRef given = Objects.requireNonNull(port);
      PortSetting setting =
          session().chassis(given.device().chassis()).setPortEnabled(given, enabled);
      session().print(setting, () -> given + (enabled ? " is enabled." : " is disabled."));
      return DONE;
    }
  }

  @Command(
      name = "enable",
      description = "Open both ends of a port's link, and end any quarantine.")
  static final class Enable extends Setter {
    @Override
    public Integer call() {
      return set(true);
    }
  }

  @Command(name = "disable", description = "Shut a port until it is enabled, and route around it.")
  static final class Disable extends Setter {
    @Override
    public Integer call() {
      return set(false);
    }
  }
}
