package rioja.launcher;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import rioja.launcher.api.Flash;
import rioja.launcher.slots.Mark;
import rioja.launcher.slots.Slot;
import rioja.launcher.slots.Slots;

/**
 * The first stage of a board, which no upgrade replaces. It chooses a release, and runs that
 * release's own launcher.
 */
public final class Boot {
  /** The exit status that asks whoever started the board to start it again. */
  public static final int START_AGAIN = 75;

  /** Beyond its trial's own limit, for a launcher that hangs before it gets that far. */
  private static final long GRACE_MILLIS = 30_000;

  private Boot() {}

  /** Takes the factory release's directory and the board's file. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path data = dataDirectory(arguments);
    Optional<Choice> made = Choice.handedOn();
    Choice choice =
        made.isPresent() ? made.get() : Choice.make(Path.of(arguments[0]), data, Optional.empty());
    Optional<Slot> slot = new Slots(data, Flash.DEVICE).at(choice.release());
    String release = choice.release().toString();
    String[] passed =
        Stream.concat(Stream.of(arguments[0], arguments[1], release), choice.repairs().stream())
            .toArray(String[]::new);
    if (slot.isPresent()) {
      launch(slot.get(), passed);
    } else {
      Launcher.main(passed);
    }
  }

  /** Ends the JVM if the arguments or the board's file are wrong. */
  static Path dataDirectory(String[] arguments) {
    if (arguments.length != 2) {
      System.err.println("usage: rioja-board BOARD.JSON");
      System.exit(2);
    }
    try {
      return BoardFile.read(Path.of(arguments[1])).data();
    } catch (BadFileException e) {
      System.err.println(e.getMessage());
      System.exit(2);
      throw e;
    }
  }

  private static void launch(Slot slot, String[] arguments) throws IOException {
    Optional<Mark> unproven = slot.mark().filter(mark -> !mark.booted());
    unproven.ifPresent(mark -> guard(slot, mark));
    URL[] jar = {slot.directory().resolve("lib/rioja.launcher.jar").toUri().toURL()};
    ClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    try {
      loader
          .loadClass("rioja.launcher.Launcher")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    } catch (ReflectiveOperationException | LinkageError e) {
      System.err.println(
          "the launcher in " + slot + " failed: " + Objects.requireNonNullElse(e.getCause(), e));
      Runtime.getRuntime().halt(unproven.isPresent() ? START_AGAIN : 1);
    }
  }

  private static void guard(Slot slot, Mark counted) {
    Executor later =
        CompletableFuture.delayedExecutor(
            counted.probation().limitMillis() + GRACE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run);
    later.execute(
        () -> {
          if (slot.mark().equals(Optional.of(counted))) {
            Runtime.getRuntime().halt(START_AGAIN);
          }
        });
  }
}
