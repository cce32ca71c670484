package rioja.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import rioja.cluster.access.UserName;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.ProviderName;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.grid.jobs.JobId;
import rioja.http.documents.Problem;
import rioja.http.documents.Problem.Kind;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** The {@code rioja} command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Unlike System.out, these streams let a closed pipe be noticed.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    System.exit(run(List.of(args), System.getenv(), out, err));
  }

  /** Runs one command in this process, writing UTF-8, and returns its exit status. */
  public static int run(
      List<String> args, Map<String, String> environment, OutputStream out, OutputStream err) {
    Session session =
        new Session(
            environment,
            new PrintWriter(out, true, UTF_8),
            new PrintWriter(err, true, UTF_8),
            () -> err instanceof FileOutputStream && isTerminal(environment));
    CommandLine rioja = new CommandLine(session);
    Commands.toParse(commandName(rioja, args)).forEach(rioja::addSubcommand);
    rioja
        .setOut(session.out())
        .setErr(session.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .registerConverter(Duration.class, Arguments::duration)
        .registerConverter(ChassisName.class, Arguments.checked(ChassisName::new))
        .registerConverter(DeviceName.class, Arguments.checked(DeviceName::new))
        .registerConverter(BoardName.class, Arguments.checked(BoardName::new))
        .registerConverter(UserName.class, Arguments.checked(UserName::new))
        .registerConverter(RegionName.class, Arguments.checked(RegionName::new))
        .registerConverter(LockName.class, Arguments.checked(LockName::new))
        .registerConverter(ProviderName.class, Arguments.checked(ProviderName::new))
        .registerConverter(NetworkName.class, Arguments.checked(NetworkName::new))
        .registerConverter(Bandwidth.class, Arguments.checked(Bandwidth::parse))
        .registerConverter(JobId.class, Arguments.checked(JobId::parse))
        .registerConverter(PortRef.class, Arguments.checked(PortRef::parse))
        .setParameterExceptionHandler((e, all) -> misused(session, e, asksForJson(args)))
        .setExecutionExceptionHandler((e, command, parsed) -> failed(session, e));
    int status = rioja.execute(args.toArray(String[]::new));
    session.err().flush();
    // This flushes too. A result that was cut short, as on a full disk, must not pass for done.
    return session.out().checkError() ? Math.max(status, RiojaCommand.FAILED) : status;
  }

  /** Java's own test of a console ignores standard error. */
  private static boolean isTerminal(Map<String, String> environment) {
    try {
      return !"dumb".equals(environment.get("TERM"))
          && Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
              .toString()
              .matches("/dev/(pts/|tty).*");
    } catch (IOException notLinux) {
      return false;
    }
  }

  /** The first argument that is neither a global option nor the value of one. */
  private static String commandName(CommandLine rioja, List<String> args) {
    Iterator<String> rest = args.iterator();
    while (rest.hasNext()) {
      String arg = rest.next();
      if (!arg.startsWith("-")) {
        return arg;
      }
      OptionSpec option = rioja.getCommandSpec().optionsMap().get(arg);
      if (option != null && option.arity().min() > 0 && rest.hasNext()) {
        rest.next();
      }
    }
    return "";
  }

  private static boolean asksForJson(List<String> args) {
    return args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch("--json"::equals);
  }

  private static int misused(Session session, ParameterException e, boolean json) {
    session.report(Kind.BAD_INPUT.problem(String.valueOf(e.getMessage())), json);
    CommandLine.UnmatchedArgumentException.printSuggestions(e, session.err());
    session.note("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return RiojaCommand.BAD_INPUT;
  }

  private static int failed(Session session, Exception e) {
    if (e instanceof RefusedException refusal) {
      session.report(Problem.of(refusal), session.json());
      return switch (refusal.reason()) {
        case BAD_INPUT, NOT_FOUND -> RiojaCommand.BAD_INPUT;
        case CONFLICT, NOT_PRIMARY, UNAVAILABLE -> RiojaCommand.FAILED;
      };
    }
    session.report(Kind.INTERNAL.problem(e.toString()), session.json());
    if (session.environment().containsKey("RIOJA_DEBUG")) {
      e.printStackTrace(session.err());
    }
    return RiojaCommand.FAILED;
  }
}
