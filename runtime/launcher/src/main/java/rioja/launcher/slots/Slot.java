package rioja.launcher.slots;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Installer.Attempt;
import rioja.launcher.api.ReleaseManifest;

/** A directory that holds a release. It counts only while it has a mark. */
public record Slot(Path directory, Flash flash) {
  /** Nothing if it has none, or a damaged one. */
  public Optional<Mark> mark() {
    try {
      return Optional.ofNullable(JSON.std.beanFrom(Mark.class, Files.readAllBytes(markFile())));
    } catch (IOException | RuntimeException unusable) {
      return Optional.empty();
    }
  }

  public void commit() throws IOException {
    set(mark().orElseThrow().ended(Attempt.State.COMMITTED, ""));
  }

  public void reject(String cause) throws IOException {
    set(mark().orElseThrow().ended(Attempt.State.ROLLED_BACK, cause));
  }

  /** Stops the counting of boots. */
  public void noteBooted() throws IOException {
    Mark mark = mark().orElseThrow();
    if (!mark.booted()) {
      set(mark.afterBoots(mark.boots(), true));
    }
  }

  /** Takes back the count of a boot whose failure was not the release's fault. */
  public void excuseBoot() throws IOException {
    Mark mark = mark().orElseThrow();
    if (!mark.booted()) {
      set(mark.afterBoots(mark.boots() - 1, false));
    }
  }

  /** Copies a release in, but writes no file that is already right. */
  void fill(Path source, ReleaseManifest manifest, Mark mark) throws IOException {
    discard();
    for (Path file : files()) {
      if (!manifest.files().containsKey(directory.relativize(file).toString())) {
        flash.delete(file);
      }
    }
    for (String path : manifest.files().keySet()) {
      if (!manifest.holds(directory, path)) {
        try (InputStream content = Files.newInputStream(source.resolve(path))) {
          flash.write(directory.resolve(path), content);
        }
        if (!manifest.holds(directory, path)) {
          throw new IOException(path + " does not have its digest");
        }
      }
    }
    flash.write(directory.resolve(ReleaseManifest.FILE), manifest.json());
    set(mark);
  }

  boolean marked() {
    return Files.exists(markFile());
  }

  void set(Mark mark) throws IOException {
    flash.write(markFile(), JSON.std.asBytes(mark));
  }

  void discard() throws IOException {
    flash.delete(markFile());
  }

  long sequence() {
    return mark().map(Mark::sequence).orElse(0L);
  }

  private List<Path> files() throws IOException {
    flash.create(directory);
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private Path markFile() {
    return directory.resolve("mark.json");
  }

  @Override
  public String toString() {
    return "slot " + directory.getFileName();
  }
}
