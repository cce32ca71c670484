package rioja.board;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.READ;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Files that are replaced whole and synced. Saving one file never waits for another's save. */
final class DataDirectory {
  private static final Pattern FILE_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  private final Path directory;
  private final Map<String, Object> locks = new ConcurrentHashMap<>();

  DataDirectory(Path directory) {
    this.directory = directory;
  }

  Optional<byte[]> load(String file) {
    Path path = resolve(file);
    try {
      return Optional.of(Files.readAllBytes(path));
    } catch (NoSuchFileException neverSaved) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + path + ": " + e, e);
    }
  }

  void save(String file, byte[] content) {
    Path path = resolve(file);
    synchronized (locks.computeIfAbsent(file, any -> new Object())) {
      if (load(file).filter(held -> Arrays.equals(held, content)).isPresent()) {
        return;
      }
      // No saved file's name begins with a dot, and the next save overwrites a draft left behind.
      Path draft = directory.resolve("." + file);
      try {
        create(directory.toAbsolutePath());
        try (var out = new FileOutputStream(draft.toFile())) {
          out.write(content);
          out.getFD().sync();
        }
        Files.move(draft, path, ATOMIC_MOVE);
        sync(directory);
      } catch (IOException e) {
        throw new UncheckedIOException("cannot save " + path + ": " + e, e);
      }
    }
  }

  private Path resolve(String file) {
    if (!FILE_NAME.matcher(file).matches()) {
      throw new IllegalArgumentException(
          "'" + file + "' does not name a local file; use ASCII letters, digits, '.', '-' and '_'");
    }
    return directory.resolve(file);
  }

  private static void create(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      create(parent);
      Files.createDirectories(directory);
      sync(parent);
    }
  }

  /** Unlike a plain channel, this one is not closed by an interrupt of the saving thread. */
  private static void sync(Path directory) throws IOException {
    try (var entries = AsynchronousFileChannel.open(directory, READ)) {
      entries.force(true);
    }
  }
}
