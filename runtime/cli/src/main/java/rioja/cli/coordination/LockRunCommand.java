package rioja.cli.coordination;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.HeldLock;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockName;
import rioja.http.documents.Problem.Kind;

@Command(
    name = "run",
    description = "Run a command under a lock, and exit with its status.",
    customSynopsis = "rioja lock run [OPTIONS] NAME -- COMMAND...",
    footer = {
      "%nThe command gets RIOJA_LOCK, and the fencing number in RIOJA_FENCE. If the lock cannot be"
          + " renewed, the command is ended, and the status is 1.",
      "%nExample:",
      "  rioja lock run fibres --timeout 1m -- ./recable.sh c0 c1"
    })
final class LockRunCommand extends RiojaCommand {
  /** How long a command has to clean up after a signal, while the lock is kept for it. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private record Result(LockName lock, Fence fence, int status) {}

  @Spec private @Nullable CommandSpec self;

  @Parameters(index = "0", paramLabel = "NAME", description = "The lock. Any name is one.")
  private @Nullable LockName name;

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "A program and its arguments. No shell reads them.")
  private List<String> command = List.of();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long to wait for the lock. Default: for ever.")
  private @Nullable Duration timeout;

  @Override
  public Integer call() {
    requireCommand();
    LockName lock = Objects.requireNonNull(name);
    try (StopSignal signal = new StopSignal();
        HeldLock held =
            session().client().locks().acquire(lock, owner(), timeout, signal.received())) {
      int status = run(lock, held, signal.received());
      if (session().json()) {
        session().printJson(new Result(lock, held.fence(), status));
      }
      return status;
    } catch (CancellationException signalled) {
      return FAILED;
    }
  }

  private int run(LockName lock, HeldLock held, CompletableFuture<?> signal) {
    GuardedProcess process = GuardedProcess.start(command, lock, held.fence());
    CompletableFuture<String> ending = held.ending();
    CompletableFuture.anyOf(process.exit(), ending, signal).join();
    if (process.exit().isDone() && !ending.isDone()) {
      return process.status();
    }
    boolean lost = ending.isDone();
    process.end(GRACE, held.ended());
    if (lost) {
      throw Kind.UNAVAILABLE.because(
          "the lock %s was lost, so the command was ended: %s".formatted(lock, ending.join()));
    }
    return process.status();
  }

  /** Without the dashes, the command's own options could pass for ours. */
  private void requireCommand() {
    CommandSpec spec = Objects.requireNonNull(self);
    List<String> all = spec.root().commandLine().getParseResult().originalArgs();
    int dashes = all.indexOf("--");
    if (command.isEmpty() || dashes < 0 || !all.subList(dashes + 1, all.size()).equals(command)) {
      throw new ParameterException(
          spec.commandLine(), "give the lock's name, then --, then the command");
    }
  }

  /** Leaves out the arguments, which every viewer would see and which may hold secrets. */
  private String owner() {
    String program = command.get(0).substring(command.get(0).lastIndexOf('/') + 1);
    String owner =
        "%s@%s pid %d: %s"
            .formatted(
                System.getProperty("user.name"), host(), ProcessHandle.current().pid(), program);
    return Table.printable(owner.substring(0, Math.min(owner.length(), Claim.MOST_OWNER_CHARS)));
  }

  /** Asking the JDK could wait for DNS. */
  private static String host() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      return "unknown";
    }
  }
}
