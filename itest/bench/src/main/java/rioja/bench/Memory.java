package rioja.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import rioja.lab.host.LabException;

/** What a board's process holds, in mebibytes. */
final class Memory {
  private Memory() {}

  /** The most that it has had resident since it started. */
  static double peakResident(long pid) throws IOException {
    return lastNumber(Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream(), "VmHWM:")
        / 1024.0;
  }

  /** The objects that survive a full collection, which this causes. */
  static double liveHeap(long pid) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram =
        new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram")
            .redirectErrorStream(true)
            .start();
    String text = new String(histogram.getInputStream().readAllBytes(), UTF_8);
    return lastNumber(text.lines(), "Total") / (1024.0 * 1024);
  }

  private static long lastNumber(Stream<String> lines, String label) {
    return lines
        .filter(line -> line.startsWith(label))
        .map(line -> Long.parseLong(line.replaceAll(".*?(\\d+)\\D*$", "$1")))
        .findFirst()
        .orElseThrow(() -> new LabException("found no '" + label + "' for the board's memory"));
  }
}
