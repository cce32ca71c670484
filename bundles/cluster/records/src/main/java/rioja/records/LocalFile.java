package rioja.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.Alarm;
import rioja.platform.Board;

/** A record on this board's flash. A failure there is an alarm, and stops nothing. */
final class LocalFile<T extends Record> {
  private static final Logger LOG = LoggerFactory.getLogger(LocalFile.class);

  private final Board board;
  private final String name;
  private final Class<T> type;
  private volatile @Nullable Alarm trouble;

  LocalFile(Board board, String name, Class<T> type) {
    this.board = board;
    this.name = name;
    this.type = type;
  }

  Optional<T> load() {
    try {
      Optional<byte[]> content = board.load(name);
      Optional<T> read = content.flatMap(bytes -> Format.read(new String(bytes, UTF_8), type));
      if (content.isPresent() && read.isEmpty()) {
        LOG.warn("The local file {} is damaged or in a newer format, and is ignored", name);
      }
      return read;
    } catch (UncheckedIOException e) {
      LOG.warn("The local file {} is ignored: {}", name, e.getMessage());
      return Optional.empty();
    }
  }

  void save(T content) {
    try {
      board.save(name, Format.write(content).getBytes(UTF_8));
      trouble = null;
    } catch (UncheckedIOException e) {
      trouble =
          new Alarm(
              "local-copy-stale",
              board.name() + ":" + name,
              e.getMessage() + "; free or repair the board's data directory");
    }
  }

  /** Present while the last save failed. */
  Optional<Alarm> trouble() {
    return Optional.ofNullable(trouble);
  }
}
