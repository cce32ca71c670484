package rioja.lab.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.launcher.Boot;
import rioja.platform.RefusedException;

/**
 * A program that can be started, killed and frozen any number of times. The kernel kills it when
 * this JVM ends in whatever way, even while it is frozen. A board that asks to be started again is.
 */
public final class Child implements AutoCloseable {
  /** The parent-death signal follows the thread that forked, so that thread must never end. */
  private static final ExecutorService PARENT =
      Executors.newSingleThreadExecutor(work -> Loopback.daemon("lab-parent", work));

  /** What a process is doing. */
  public enum State {
    RUNNING,
    FROZEN,
    DEAD
  }

  private final String name;
  private final ProcessBuilder builder;
  private final Path log;
  private @Nullable Process process;
  private long earlierLogBytes;
  private boolean frozen;
  private boolean closed;

  /** Prepares a program whose output is added to {@code log}. */
  public Child(String name, List<String> command, Path log) {
    this.name = name;
    this.log = log;
    List<String> tied = new ArrayList<>(List.of("setpriv", "--pdeathsig", "KILL", "--"));
    tied.addAll(command);
    builder =
        new ProcessBuilder(tied)
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
  }

  public String name() {
    return name;
  }

  public Path log() {
    return log;
  }

  /** The environment of later starts, which may be changed. */
  public Map<String, String> environment() {
    return builder.environment();
  }

  public synchronized State state() {
    if (process == null || !(process.isAlive() || process.exitValue() == Boot.START_AGAIN)) {
      return State.DEAD;
    }
    return frozen ? State.FROZEN : State.RUNNING;
  }

  public synchronized OptionalLong pid() {
    return process != null && process.isAlive()
        ? OptionalLong.of(process.pid())
        : OptionalLong.empty();
  }

  /** Starts the program, unless it is alive. */
  @SuppressWarnings("FutureReturnValueIgnored") // A restart that fails leaves the program dead.
  public synchronized void start() {
    if (closed) {
      throw new LabException("cannot start " + name + ": the lab is going down");
    }
    if (pid().isEmpty()) {
      earlierLogBytes = log.toFile().length();
      process = CompletableFuture.supplyAsync(this::fork, PARENT).join();
      frozen = false;
      process.onExit().thenAcceptAsync(this::ended);
    }
  }

  /** Waits until the program is {@code ready}, and fails with its last words if it dies first. */
  public void await(BooleanSupplier ready) {
    Patience.await(
        name + " to start; see " + log,
        () -> {
          if (state() == State.DEAD) {
            throw new LabException(name + " ended while starting: " + lastWords(log));
          }
          return ready.getAsBoolean();
        });
  }

  /** Whether the program has logged some words since it was last started. */
  public synchronized boolean hasSaid(String words) {
    try (InputStream said = Files.newInputStream(log)) {
      said.skipNBytes(earlierLogBytes);
      return new String(said.readAllBytes(), UTF_8).contains(words);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the process as a power cut would, and returns once it is gone. */
  public synchronized void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
      process = null;
    }
  }

  public synchronized void freeze() {
    signal("STOP");
    frozen = true;
  }

  public synchronized void thaw() {
    signal("CONT");
    frozen = false;
  }

  @Override
  public synchronized void close() {
    closed = true;
    kill();
  }

  /** The last line of a log, and where to read the rest. */
  public static String lastWords(Path log) {
    try (Stream<String> lines = Files.lines(log)) {
      return lines.reduce("", (earlier, later) -> later) + " (see " + log + ")";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void ended(Process which) {
    if (which.equals(process) && which.exitValue() == Boot.START_AGAIN) {
      start();
    }
  }

  private Process fork() {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new LabException("cannot start " + name + ": " + e.getMessage(), e);
    }
  }

  private void signal(String signal) {
    long pid =
        pid()
            .orElseThrow(
                () ->
                    new RefusedException(
                        RefusedException.Reason.CONFLICT, name + " is not running"));
    try {
      Process kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid).start();
      if (kill.onExit().join().exitValue() != 0) {
        throw new LabException("cannot send SIG" + signal + " to " + name);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
