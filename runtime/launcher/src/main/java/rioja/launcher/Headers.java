package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarFile;

/** Reads a jar's manifest. */
public final class Headers {
  private Headers() {}

  /** One header, or an empty text. */
  public static String of(Path jar, String name) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Optional.ofNullable(file.getManifest())
          .map(all -> all.getMainAttributes().getValue(name))
          .orElse("");
    }
  }
}
