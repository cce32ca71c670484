package rioja.bench;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import rioja.lab.Release;

/** A class path with all of a release's bundles, their libraries and the benchmarks. */
final class FlatClassPath {
  /** The bundles whose libraries lie in nested jars, which a class path does not reach. */
  private static final List<String> EMBEDDING = List.of("rioja.grpc", "rioja.store");

  private FlatClassPath() {}

  /** Unpacks the nested jars under {@code home}. */
  static String of(Release release, Path home) throws IOException {
    Path nested = Files.createDirectories(home.resolve("lib"));
    for (String bundle : EMBEDDING) {
      unpackJars(release.jar(bundle), nested);
    }
    return String.join(
        File.pathSeparator,
        release.jar("rioja.launcher").toString(),
        release.directory().resolve("lib/*").toString(),
        nested.resolve("*").toString(),
        System.getProperty("java.class.path"));
  }

  private static void unpackJars(Path bundle, Path directory) throws IOException {
    try (ZipFile zip = new ZipFile(bundle.toFile())) {
      for (ZipEntry entry : zip.stream().filter(e -> e.getName().endsWith(".jar")).toList()) {
        Path jar = directory.resolve(Path.of(entry.getName()).getFileName());
        try (InputStream content = zip.getInputStream(entry)) {
          Files.copy(content, jar, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }
}
