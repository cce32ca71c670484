package rioja.cli.coordination;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockName;
import rioja.http.documents.Problem.Kind;

/** A user's command that runs under a lock, with the processes that it starts. */
final class GuardedProcess {
  /** Where {@code bin/rioja} keeps the value that it replaces for Java's sake. */
  private static final String CALLERS_LOCALE = "RIOJA_CALLERS_LC_ALL";

  private final Process process;
  private final CompletableFuture<Process> exit;

  private GuardedProcess(Process process) {
    this.process = process;
    exit = process.onExit();
  }

  static GuardedProcess start(List<String> command, LockName lock, Fence fence) {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    Map<String, String> environment = builder.environment();
    environment.put("RIOJA_LOCK", lock.text());
    environment.put("RIOJA_FENCE", fence.toString());
    String locale = environment.remove(CALLERS_LOCALE);
    if (locale != null) {
      environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    try {
      return new GuardedProcess(builder.start());
    } catch (IOException e) {
      String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw Kind.BAD_INPUT.because(
          "cannot run '%s': %s".formatted(command.get(0), cause.replaceFirst("^error=\\d+, ", "")));
    }
  }

  CompletableFuture<?> exit() {
    return exit;
  }

  /** Waits for the command itself. */
  int status() {
    return exit.join().exitValue();
  }

  /** Sends TERM to all, and KILL to those that are left after the grace or at the deadline. */
  void end(Duration grace, CompletableFuture<?> deadline) {
    // Listed first, since a process whose parent has ended is nobody's descendant.
    List<ProcessHandle> family = withDescendants(Stream.of(process.toHandle()));
    family.forEach(ProcessHandle::destroy);
    CompletableFuture<?> gone =
        CompletableFuture.allOf(
            family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new));
    CompletableFuture.anyOf(gone, deadline)
        .completeOnTimeout(false, grace.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    withDescendants(family.stream().filter(ProcessHandle::isAlive))
        .forEach(ProcessHandle::destroyForcibly);
    exit.join();
  }

  /** Each parent comes before its children, so that a shell does not go on to its next command. */
  private static List<ProcessHandle> withDescendants(Stream<ProcessHandle> parents) {
    return parents
        .flatMap(parent -> Stream.concat(Stream.of(parent), parent.descendants()))
        .distinct()
        .toList();
  }
}
