package rioja.cli.install;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;
import rioja.http.documents.Problem.Kind;
import rioja.launcher.BadFileException;
import rioja.launcher.BoardFile;

/** The board on which the command runs. */
final class OwnBoard {
  private static final Path USUAL_FILE = Path.of("/etc/rioja/board.json");

  @Option(
      names = "--board-file",
      paramLabel = "FILE",
      description = "The board's settings. Default: /etc/rioja/board.json.")
  private Path file = USUAL_FILE;

  Path file() {
    return file;
  }

  /** Whether this machine is a board, even one that has lost its data partition. */
  boolean exists() {
    return Files.exists(file) || linkToFiles(file).isPresent();
  }

  /** The link to the board's files, which is there even if the data partition is not. */
  static Optional<Path> linkToFiles(Path boardFile) {
    return Optional.of(boardFile.toAbsolutePath().resolveSibling("")).filter(Files::isSymbolicLink);
  }

  /** Whether systemd runs this board, as the unit {@code rioja}. */
  boolean isTheService() {
    return file.equals(USUAL_FILE) && Files.isDirectory(Path.of("/run/systemd/system"));
  }

  Path data() {
    try {
      return BoardFile.read(file).data();
    } catch (BadFileException e) {
      throw Kind.BAD_INPUT.because(String.valueOf(e.getMessage()));
    }
  }
}
