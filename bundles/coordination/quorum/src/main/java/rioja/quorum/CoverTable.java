package rioja.quorum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The bases that {@code TableMaker}, among the tests, found. Line n holds the base for n. */
final class CoverTable {
  private static final Pattern SPACE = Pattern.compile(" ");
  private static final List<String> LINES = read();

  private CoverTable() {}

  static Optional<Cover> cover(int n) {
    return n > LINES.size()
        ? Optional.empty()
        : Optional.of(
            new Cover(n, SPACE.splitAsStream(LINES.get(n - 1)).map(Integer::valueOf).toList()));
  }

  private static List<String> read() {
    try (InputStream in = CoverTable.class.getResourceAsStream("covers.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
