package rioja.cli.install;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import rioja.cli.RiojaCommand;

@Command(
    name = "completion",
    description = "Print the script with which bash and zsh complete this command.",
    footer = {"%nExample:", "  source <(rioja completion)"})
public final class CompletionCommand extends RiojaCommand {
  record Script(String script) {}

  @Spec private @Nullable CommandSpec self;

  @Override
  public Integer call() {
    String script = AutoComplete.bash("rioja", Objects.requireNonNull(self).root().commandLine());
    session().print(new Script(script), () -> script);
    return DONE;
  }
}
