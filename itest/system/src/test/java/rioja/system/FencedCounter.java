package rioja.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import rioja.coordination.lock.Fence;

/** The files of {@code counter.sh}. */
record FencedCounter(Path folder) {
  private static final Path SCRIPT = Path.of("src/test/resources/counter.sh");

  /** One that the guard accepted. */
  record Update(Fence fence, int value) {}

  static FencedCounter in(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("highest"), "0\n");
    Files.writeString(folder.resolve("ledger"), "0 0\n");
    return new FencedCounter(folder);
  }

  static String script() throws IOException {
    return Files.readString(SCRIPT);
  }

  /** Tries an update with no lock, as a holder would that woke up late. */
  Outcome incrementWith(Fence fence) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder("sh", SCRIPT.toString(), folder.toString());
    builder.environment().put("RIOJA_FENCE", fence.toString());
    return Cli.outcome(builder.start());
  }

  List<Update> updates() {
    try {
      return Files.readAllLines(folder.resolve("ledger")).stream()
          .skip(1)
          .map(line -> line.split(" "))
          .map(words -> new Update(Fence.parse(words[0]), Integer.parseInt(words[1])))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
