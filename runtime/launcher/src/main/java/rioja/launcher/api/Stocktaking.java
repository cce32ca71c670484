package rioja.launcher.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.launcher.Features;
import rioja.launcher.Headers;

/** Works out the manifest of a directory that a build has laid out. */
final class Stocktaking {
  private static final String LAUNCHER = "lib/rioja.launcher.jar";

  private Stocktaking() {}

  static ReleaseManifest of(Path release) throws IOException {
    Features offered = new Features(release);
    List<String> features = offered.names();
    Set<Path> bundles =
        offered.closure(features).stream()
            .flatMap(each -> each.bundles().stream())
            .collect(Collectors.toSet());
    Set<String> reads = new TreeSet<>();
    Set<String> writes = new TreeSet<>();
    Set<String> paths = new TreeSet<>(List.of(LAUNCHER));
    for (Path bundle : bundles) {
      reads.addAll(words(bundle, "Rioja-Reads"));
      writes.addAll(words(bundle, "Rioja-Writes"));
      paths.add("lib/" + bundle.getFileName());
    }
    words(release.resolve(LAUNCHER), "Class-Path").forEach(jar -> paths.add("lib/" + jar));
    features.forEach(name -> paths.add("features/" + name + ".json"));
    if (Files.isDirectory(release.resolve("java"))) {
      try (Stream<Path> runtimes = Files.list(release.resolve("java"))) {
        runtimes.forEach(zip -> paths.add("java/" + zip.getFileName()));
      }
    }
    Map<String, String> files = new TreeMap<>();
    for (String path : paths) {
      files.put(path, Flash.sha256(release.resolve(path)));
    }
    String version = Files.readString(release.resolve("VERSION")).strip();
    return new ReleaseManifest(
        ReleaseManifest.FORMAT, version, features, List.copyOf(reads), List.copyOf(writes), files);
  }

  private static List<String> words(Path jar, String header) throws IOException {
    return Stream.of(Headers.of(jar, header).split("[ ,]+"))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
