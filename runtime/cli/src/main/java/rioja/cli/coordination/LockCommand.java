package rioja.cli.coordination;

import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;

@Command(
    name = "lock",
    description = "Hold a lock that all regions of the federation respect.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = LockRunCommand.class)
public final class LockCommand extends RiojaCommand {}
