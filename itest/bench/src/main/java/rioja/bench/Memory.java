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
    return status(pid, "VmHWM:");
  }

  static double resident(long pid) throws IOException {
    return status(pid, "VmRSS:");
  }

  /** The objects that survive a full collection, which this causes. */
  static double liveHeap(long pid) throws IOException {
    return lastNumber(ask(pid, "GC.class_histogram").lines(), "Total") / (1024.0 * 1024);
  }

  /** What a JVM answers to a diagnostic command. */
  static String ask(long pid, String command) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process answer =
        new ProcessBuilder(jcmd, Long.toString(pid), command).redirectErrorStream(true).start();
    return new String(answer.getInputStream().readAllBytes(), UTF_8);
  }

  private static double status(long pid, String label) throws IOException {
    return lastNumber(Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream(), label)
        / 1024.0;
  }

  private static long lastNumber(Stream<String> lines, String label) {
    return lines
        .filter(line -> line.startsWith(label))
        .map(line -> Long.parseLong(line.replaceAll(".*?(\\d+)\\D*$", "$1")))
        .findFirst()
        .orElseThrow(() -> new LabException("found no '" + label + "' for the board's memory"));
  }
}
