package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import rioja.launcher.api.Flash;
import rioja.launcher.slots.Mark;
import rioja.launcher.slots.Slot;
import rioja.launcher.slots.Slots;

/**
 * Runs one release. It exits with 2 if the board's file is wrong, and with 1 if it cannot start.
 */
public final class Launcher {
  private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);

  private Launcher() {}

  /**
   * Takes the factory release, the board's file, the release to run, and what was repaired. The
   * {@link Boot} of every earlier release calls this, so these stay as they are.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    // gRPC logs through the JDK.
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    BoardFile board = BoardFile.read(Path.of(arguments[1]));
    Path release = Path.of(arguments[2]);
    Optional<Slot> slot = new Slots(board.data(), Flash.DEVICE).at(release);
    Optional<Mark> mark = slot.flatMap(Slot::mark);
    try {
      run(
          new LiveInstaller(
              Path.of(arguments[0]),
              board,
              release,
              List.of(arguments).subList(3, arguments.length)));
    } catch (BadFileException e) {
      System.err.println(e.getMessage());
      // A committed release has taken this file before, so it is the file that has changed.
      boolean onTrial = mark.filter(Mark::onTrial).isPresent();
      if (slot.isPresent() && !onTrial) {
        slot.get().excuseBoot();
      }
      System.exit(onTrial ? Boot.START_AGAIN : 2);
    } catch (BundleException | IOException e) {
      LOG.error("cannot start: {}", causes(e));
      System.exit(mark.filter(each -> !each.booted()).isPresent() ? Boot.START_AGAIN : 1);
    }
  }

  static String causes(Throwable failure) {
    Throwable cause = failure.getCause();
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
        + (cause == null ? "" : ": " + causes(cause));
  }

  private static void run(LiveInstaller installer)
      throws BundleException, IOException, InterruptedException {
    Container container = installer.container();
    Thread onSignal = new Thread(() -> stop(container), "board-stop");
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      installer.boot();
    } catch (BundleException | IOException e) {
      // Stopping first leaves the cause as the log's last line.
      Runtime.getRuntime().removeShutdownHook(onSignal);
      stop(container);
      throw e;
    }
    LOG.info("started with {}", installer.features());
    Watchdog.start(container);
    container.awaitStop();
  }

  private static void stop(Container container) {
    try {
      container.stop();
      LOG.info("stopped");
    } catch (BundleException | InterruptedException e) {
      LOG.warn("did not stop cleanly", e);
    }
  }
}
