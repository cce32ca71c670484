package rioja.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rioja.lab.host.LabException;

/** What a board's process holds after a full collection. */
record Footprint(int threads, int descriptors, int bundleLoaders, int metaspaceKib) {
  static Footprint of(long pid) throws IOException {
    int loaders =
        number(Memory.ask(pid, "GC.class_histogram"), "(\\d+) +\\d+ +\\S+\\$BundleClassLoader\\s");
    return new Footprint(
        count(pid, "task"),
        count(pid, "fd"),
        loaders,
        number(Memory.ask(pid, "GC.heap_info"), "Metaspace +used (\\d+)K"));
  }

  private static int count(long pid, String what) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc/" + pid, what))) {
      return (int) entries.count();
    }
  }

  private static int number(String text, String pattern) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(found -> Integer.valueOf(found.group(1)))
        .findFirst()
        .orElseThrow(() -> new LabException("jcmd's answer lacks " + pattern));
  }
}
