package rioja.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import rioja.lab.host.LabException;

/** The peer of the agent {@code primes}, on one thread. */
record Primesieve(Path program) {
  static Optional<Primesieve> find(Consumer<String> ifMissing) {
    Optional<Primesieve> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv().getOrDefault("PATH", ""))
            .map(folder -> Path.of(folder, "primesieve"))
            .filter(Files::isExecutable)
            .findFirst()
            .map(Primesieve::new);
    if (found.isEmpty()) {
      ifMissing.accept("primesieve is not installed, so no worker is compared with it.");
    }
    return found;
  }

  PrimeRange.Count count(PrimeRange range) throws IOException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(program.toString(), "" + range.from(), "" + range.to(), "-t1", "--quiet")
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!output.matches("[0-9]+")) {
      throw new LabException("primesieve gave no count, but: " + output);
    }
    return new PrimeRange.Count(range, Long.parseLong(output), seconds);
  }
}
