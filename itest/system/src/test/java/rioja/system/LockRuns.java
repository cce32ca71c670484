package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockList;

/** Starts {@code lock run} as a program, since it shares its streams, and ends what a test left. */
final class LockRuns implements AfterEachCallback {
  /** Says its fencing number, and keeps the lock until its input ends. */
  static final String HOLD = "echo $RIOJA_FENCE; cat";

  private final List<Process> started = new CopyOnWriteArrayList<>();

  /** One of them. */
  record Run(Process process) {
    String line() throws IOException {
      String line = process.inputReader().readLine();
      if (line == null) {
        throw new AssertionError("it ended early: " + process.errorReader().lines().toList());
      }
      return line;
    }

    /** Waits until it has the lock. */
    Fence fence() throws IOException {
      return Fence.parse(line());
    }

    /** Ends its input, and waits for it. */
    Outcome finish() throws IOException, InterruptedException {
      process.getOutputStream().close();
      return outcome();
    }

    Outcome outcome() throws IOException, InterruptedException {
      return Cli.outcome(process);
    }
  }

  /** Runs a shell script, given a lock's name and any options. */
  Run start(Cli rioja, String lock, String script, Object... arguments) throws IOException {
    Object[] words = Stream.concat(Stream.of(script, "sh"), Stream.of(arguments)).toArray();
    Process process = rioja.launch("lock run " + lock + " -- sh -c", words);
    started.add(process);
    return new Run(process);
  }

  static void awaitClaims(Cli rioja, int count) {
    InTheLab.eventually(
        () -> assertThat(rioja.json(LockList.class, "locks").claims()).hasSize(count));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    for (Process process : started) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
