package rioja.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import rioja.launcher.api.ReleaseManifest;

/** A release on disk. Its manifest is read once, since a slot is later written again. */
public final class ReleaseFolder {
  private final Path directory;
  private @Nullable ReleaseManifest manifest;

  public ReleaseFolder(Path directory) {
    this.directory = directory;
  }

  Path directory() {
    return directory;
  }

  synchronized ReleaseManifest manifest() {
    if (manifest == null) {
      try {
        manifest = ReleaseManifest.of(directory);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return manifest;
  }

  String digest(String bundle) {
    return manifest().files().getOrDefault("lib/" + bundle + ".jar", "");
  }
}
