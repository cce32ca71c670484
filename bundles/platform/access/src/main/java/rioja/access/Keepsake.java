package rioja.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.store.RecordFormat;
import rioja.platform.Board;

/** A record on this board's flash. If that fails, the board goes on from memory. */
final class Keepsake<T extends Record> {
  private static final Logger LOG = LoggerFactory.getLogger(Keepsake.class);

  private final RecordFormat format = new RecordFormat();
  private final Board board;
  private final String file;

  Keepsake(Board board, String file) {
    this.board = board;
    this.file = file;
  }

  Optional<T> load(Class<T> type) {
    Optional<String> text = board.load(file).map(bytes -> new String(bytes, UTF_8));
    Optional<T> content = text.flatMap(json -> format.read(json, type));
    if (text.isPresent() && content.isEmpty()) {
      LOG.warn("The local file {} is damaged or in a newer format, and is ignored", file);
    }
    return content;
  }

  /** Returns whether it is on the flash. */
  boolean save(T content) {
    try {
      board.save(file, format.write(content).getBytes(UTF_8));
      return true;
    } catch (UncheckedIOException e) {
      LOG.warn("{}", e.getMessage());
      return false;
    }
  }
}
