package rioja.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * A command at any depth. It returns its exit status, or throws a {@link RefusedException}, whose
 * reason decides the status. One that only groups others overrides nothing.
 */
public abstract class RiojaCommand implements Callable<Integer> {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws Exception {
    CommandSpec self = Objects.requireNonNull(spec);
    throw new ParameterException(
        self.commandLine(), "name a command: " + String.join(", ", self.subcommands().keySet()));
  }

  /** The streams, the environment and the global options. */
  protected final Session session() {
    return (Session) Objects.requireNonNull(spec).root().userObject();
  }
}
