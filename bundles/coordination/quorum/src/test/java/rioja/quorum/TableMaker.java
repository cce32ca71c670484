package rioja.quorum;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes {@code covers.txt} to the path that it is given, in a few minutes. */
final class TableMaker {
  private static final long BRANCHES = 5_000_000;

  private TableMaker() {}

  public static void main(String[] arguments) throws IOException {
    Files.write(
        Path.of(arguments[0]),
        IntStream.rangeClosed(1, CoverSearch.MOST_MEMBERS)
            .mapToObj(n -> smallest(n).base().stream().map(String::valueOf).collect(joining(" ")))
            .toList());
  }

  /** Improves on the constructions, a member at a time, until the search finds nothing. */
  static Cover smallest(int n) {
    Cover best = Quorums.constructed(n);
    while (best.size() > Cover.leastSize(n)) {
      Optional<List<Integer>> smaller = CoverSearch.find(n, best.size() - 1, BRANCHES);
      if (smaller.isEmpty()) {
        break;
      }
      best = new Cover(n, smaller.get());
    }
    return best;
  }
}
