package rioja.cli.upgrade;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Session;
import rioja.cli.Table;
import rioja.client.UpgradeClient;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.fabric.ChassisName;
import rioja.http.documents.Problem.Kind;

@Command(
    name = "upgrade",
    description = "Roll a signed release out over the region, with no reboot.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = UpgradeCommand.Apply.class,
    footer = {
      "%nExample:",
      "  rioja upgrade plan rioja-1.2.0.jar && rioja upgrade apply rioja-1.2.0.jar"
    })
public final class UpgradeCommand extends RiojaCommand {
  private static final String FILE = "What 'rioja release build' wrote.";
  private static final String NO_WAIT = "Return once it has begun.";

  @Command(
      name = "apply",
      description = "Upgrade one canary chassis, then the rest in groups, and show the progress.")
  static final class Apply extends RiojaCommand {
    @Parameters(paramLabel = "FILE", description = FILE)
    private Path file = Path.of("");

    @Mixin private final BoardsOption boards = new BoardsOption();

    @Option(names = "--canary", paramLabel = "CHASSIS", description = "Default: the first.")
    private @Nullable ChassisName canary;

    @Option(names = "--group", paramLabel = "N", description = "Chassis at a time. Default: 4.")
    private int group = UpgradeOptions.DEFAULT.group();

    @Option(
        names = "--in-place",
        description = "Leave each primary its role, unless its JVM restarts.")
    private boolean inPlace;

    @Option(names = "--allow-downgrade", description = "Take an earlier version.")
    private boolean allowDowngrade;

    @Option(
        names = "--deadline",
        paramLabel = "TIME",
        description = "For each board; a third is for its trial. Default: 3m.")
    private Duration deadline = Duration.ofMillis(UpgradeOptions.DEFAULT.deadlineMillis());

    @Option(
        names = "--soak",
        paramLabel = "TIME",
        description = "The wait after the canary. Default: 10s.")
    private Duration soak = Duration.ofMillis(UpgradeOptions.DEFAULT.soakMillis());

    @Option(names = "--no-wait", description = NO_WAIT)
    private boolean noWait;

    @Override
    public Integer call() {
      UpgradeClient client = client(session());
      UpgradeOptions options =
          new UpgradeOptions(
              canary, group, inPlace, allowDowngrade, deadline.toMillis(), soak.toMillis());
      return new Progress(session(), client)
          .show(client.upload(file).apply(boards.names, options), !noWait);
    }
  }

  @Command(description = "Show what a release would replace and restart on each board, and why.")
  void plan(
      @Parameters(paramLabel = "FILE", description = FILE) Path file, @Mixin BoardsOption boards) {
    List<BoardPlan> plans = client(session()).upload(file).plan(boards.names);
    Map<String, String> boardsByText =
        plans.stream()
            .collect(
                Collectors.groupingBy(
                    UpgradeCommand::describe,
                    LinkedHashMap::new,
                    Collectors.mapping(plan -> plan.board().text(), Collectors.joining(", "))));
    session()
        .print(
            plans,
            () ->
                boardsByText.entrySet().stream()
                    .map(each -> each.getValue() + ": " + each.getKey())
                    .collect(Collectors.joining("\n\n")));
  }

  @Command(description = "Show the latest rollout, and what each board runs.")
  int status(
      @Option(names = "--follow", description = "Wait for its end, and fail if it does.")
          boolean follow) {
    UpgradeClient client = client(session());
    UpgradeStatus status = client.status();
    if (follow && status.rollout() != null) {
      return new Progress(session(), client).show(status.rollout(), true);
    }
    session().print(status, () -> Progress.table(status));
    return DONE;
  }

  @Command(description = "Let the boards under way finish, and begin no other.")
  int pause() {
    return run(UpgradeClient::pause, false);
  }

  @Command(description = "Go on after a pause, or try the boards that failed again.")
  int resume(@Option(names = "--no-wait", description = NO_WAIT) boolean noWait) {
    return run(UpgradeClient::resume, !noWait);
  }

  @Command(description = "End the rollout. Each board keeps what it has.")
  int abort() {
    return run(UpgradeClient::abort, false);
  }

  @Command(description = "Take each board back to what it ran before the last rollout.")
  int undo(@Option(names = "--no-wait", description = NO_WAIT) boolean noWait) {
    return run(UpgradeClient::undo, !noWait);
  }

  private int run(Function<UpgradeClient, Rollout> command, boolean wait) {
    UpgradeClient client = client(session());
    return new Progress(session(), client).show(command.apply(client), wait);
  }

  /** Ignoring a limit that the user has set would change boards that were meant to stay. */
  static UpgradeClient client(Session session) {
    if (session.chosenChassis().isPresent()) {
      throw Kind.BAD_INPUT.because("this command takes boards, and no --chassis");
    }
    return session.client().upgrades();
  }

  private static String describe(BoardPlan plan) {
    if (plan.from().equals(plan.to())) {
      return "already " + plan.to() + ".";
    }
    String head =
        "from %s to %s%s.%n"
            .formatted(plan.from(), plan.to(), plan.downgrade() ? ", a downgrade" : "");
    String jvm =
        plan.newJvm().isEmpty()
            ? "The JVM keeps running."
            : "The JVM restarts, and every bundle with it, for "
                + String.join(", ", plan.newJvm())
                + ".";
    Table<BoardPlan.Change> changes =
        Table.of(plan.changes())
            .column("BUNDLE", BoardPlan.Change::bundle)
            .column("ACTION", BoardPlan.Change::action)
            .column("WHY", BoardPlan.Change::why);
    return head + changes.orElse("No bundle changes.") + "\n" + jvm;
  }
}
