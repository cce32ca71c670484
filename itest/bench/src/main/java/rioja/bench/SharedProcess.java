package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import rioja.launcher.BoardFile;
import rioja.launcher.Container;

/**
 * Runs many boards in one JVM. Each has a container of its own, wired and configured as on a real
 * board, but all take Rioja's classes from the class path, so these are loaded and compiled once.
 */
public final class SharedProcess {
  private static final Map<String, String> SHARED_CLASSES =
      Map.of(
          Constants.FRAMEWORK_BOOTDELEGATION,
          "rioja.*",
          Constants.FRAMEWORK_BUNDLE_PARENT,
          Constants.FRAMEWORK_BUNDLE_PARENT_APP);

  private SharedProcess() {}

  /** Takes the release directory and the boards' files. */
  public static void main(String[] arguments)
      throws BundleException, IOException, InterruptedException {

    for (String file : List.of(arguments).subList(1, arguments.length)) {
      BoardFile board = BoardFile.read(Path.of(file));
      new Container(board.under(Path.of(arguments[0]), board.features()), SHARED_CLASSES).start();
    }
  }
}
