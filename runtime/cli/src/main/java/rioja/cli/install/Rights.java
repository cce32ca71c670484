package rioja.cli.install;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/** What the board may do with a file. Root, who runs the doctor, may do anything. */
record Rights(PosixFileAttributes file, PosixFileAttributes board) {
  /** Takes the data directory, whose owner is the one that the board runs as. */
  static Rights to(Path file, Path data) throws IOException {
    return new Rights(
        Files.readAttributes(file, PosixFileAttributes.class),
        Files.readAttributes(Files.exists(data) ? data : file, PosixFileAttributes.class));
  }

  /** Takes {@code r} or {@code rw}. */
  boolean include(String letters) {
    int applying =
        file.owner().equals(board.owner()) ? 0 : file.group().equals(board.group()) ? 3 : 6;
    return PosixFilePermissions.toString(file.permissions()).startsWith(letters, applying);
  }

  @Override
  public String toString() {
    return "%s %s:%s"
        .formatted(PosixFilePermissions.toString(file.permissions()), file.owner(), file.group());
  }
}
