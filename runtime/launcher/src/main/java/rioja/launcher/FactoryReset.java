package rioja.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import rioja.launcher.api.Flash;

/**
 * Returns a board to the release that it was started from. It is asked for at any time and carried
 * out at the next boot, again and again until it is complete.
 */
public record FactoryReset(Path data, Flash flash) {
  public void ask() throws IOException {
    flash.write(request(), new byte[0]);
  }

  void carryOutIfAsked() throws IOException {
    if (Files.exists(request())) {
      for (String part : List.of("slots", "depot", FeatureChoice.FILE)) {
        flash.delete(data.resolve(part));
      }
      flash.delete(request());
    }
  }

  private Path request() {
    return data.resolve("factory-reset");
  }
}
