package rioja.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.launcher.api.Flash;

/** A folder's {@code SHA256SUMS}, as {@code sha256sum --check} reads it. */
record Checksums(Path file) {
  private static final Pattern LINE = Pattern.compile("([0-9a-f]{64}) [ *](.+)");

  static Checksums in(Path folder) {
    return new Checksums(folder.resolve("SHA256SUMS"));
  }

  Optional<String> of(Path artefact) throws IOException {
    return Optional.ofNullable(byName().get(String.valueOf(artefact.getFileName())));
  }

  void add(List<Path> artefacts) throws IOException {
    Map<String, String> sums = byName();
    sums.keySet().removeIf(name -> !Files.exists(file.resolveSibling(name)));
    for (Path artefact : artefacts) {
      sums.put(String.valueOf(artefact.getFileName()), Flash.sha256(artefact));
    }
    Files.write(file, sums.entrySet().stream().map(e -> e.getValue() + "  " + e.getKey()).toList());
  }

  private Map<String, String> byName() throws IOException {
    Map<String, String> sums = new TreeMap<>();
    if (Files.exists(file)) {
      Files.readAllLines(file).stream()
          .map(LINE::matcher)
          .filter(Matcher::matches)
          .forEach(line -> sums.put(line.group(2), line.group(1)));
    }
    return sums;
  }
}
