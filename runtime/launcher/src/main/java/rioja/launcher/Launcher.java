package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** A board's process. It exits with 2 if its file is wrong, and with 1 if it cannot start. */
public final class Launcher {
  private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);

  private Launcher() {}

  /** Takes the release directory and the board's file. */
  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length != 2) {
      System.err.println("usage: rioja-board BOARD.JSON");
      System.exit(2);
    }
    try {
      run(BoardFile.read(Path.of(arguments[1]), new Features(Path.of(arguments[0]))));
    } catch (BadFileException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    } catch (BundleException | IOException e) {
      LOG.error("cannot start: {}", causes(e));
      System.exit(1);
    }
  }

  private static void run(BoardFile board)
      throws BundleException, IOException, InterruptedException {
    // gRPC logs through the JDK.
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    Container container = new Container(board);
    Thread onSignal = new Thread(() -> stop(container), "board-stop");
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      container.start();
    } catch (BundleException | IOException e) {
      // Stopping first leaves the cause as the log's last line.
      Runtime.getRuntime().removeShutdownHook(onSignal);
      stop(container);
      throw e;
    }
    LOG.info("started with {}", board.features().stream().map(Feature::name).toList());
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

  private static String causes(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure.getMessage() + (cause == null ? "" : ": " + causes(cause));
  }
}
