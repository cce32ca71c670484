package rioja.launcher.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a release consists of: the content of its {@code release.json}.
 *
 * @param reads the stored formats that its bundles read, such as {@code records/1}
 * @param files the SHA-256 of each file that a board needs, by its path in the release
 */
public record ReleaseManifest(
    int format,
    String version,
    List<String> features,
    List<String> reads,
    List<String> writes,
    Map<String, String> files) {
  public static final int FORMAT = 1;
  public static final String FILE = "release.json";
  public static final int MOST_FILES = 1000;

  private static final Pattern VERSION =
      Pattern.compile("[0-9]{1,6}(\\.[0-9]{1,6}){2}(-[A-Za-z0-9][A-Za-z0-9.]{0,39})?");
  private static final Pattern PATH =
      Pattern.compile(
          "lib/\\w[\\w.-]{0,99}\\.jar|features/\\w[\\w-]{0,39}\\.json|java/\\w{1,20}\\.zip");

  public ReleaseManifest {
    require(format == FORMAT, "its format is " + format + ", and this release reads " + FORMAT);
    require(
        VERSION.matcher(version).matches(),
        "'" + version + "' is not a version such as 1.2.0 or 1.2.0-rc.1");
    require(files.size() <= MOST_FILES, "a release has at most " + MOST_FILES + " files");
    files
        .keySet()
        .forEach(
            path -> require(PATH.matcher(path).matches(), "'" + path + "' is no place in a slot"));
    features = List.copyOf(features);
    reads = List.copyOf(reads);
    writes = List.copyOf(writes);
    files = Collections.unmodifiableMap(new TreeMap<>(files));
  }

  public static ReleaseManifest parse(byte[] json) throws IOException {
    try {
      return Objects.requireNonNull(JSON.std.beanFrom(ReleaseManifest.class, json));
    } catch (IOException | RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new IOException(FILE + " is wrong: " + cause.getMessage(), e);
    }
  }

  /** The manifest of a directory, read from its file or else worked out from what it holds. */
  public static ReleaseManifest of(Path release) throws IOException {
    return Files.exists(release.resolve("VERSION")) && !Files.exists(release.resolve(FILE))
        ? Stocktaking.of(release)
        : parse(Files.readAllBytes(release.resolve(FILE)));
  }

  /** Where a release carries a Java runtime for a CPU, which is named as by {@code os.arch}. */
  public static String runtimeFor(String cpu) {
    return "java/" + cpu + ".zip";
  }

  public byte[] json() throws IOException {
    return JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asBytes(this);
  }

  /** The same for every build of the same version and files, whoever signs it. */
  public String id() {
    StringBuilder text = new StringBuilder(version);
    files.forEach((path, digest) -> text.append('\n').append(digest).append(' ').append(path));
    try {
      return Flash.sha256(new ByteArrayInputStream(text.toString().getBytes(UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean precedes(ReleaseManifest other) {
    return ModuleDescriptor.Version.parse(version)
            .compareTo(ModuleDescriptor.Version.parse(other.version))
        < 0;
  }

  /** Whether a directory has one file as this manifest says. */
  public boolean holds(Path release, String path) throws IOException {
    Path file = release.resolve(path);
    return Files.isRegularFile(file) && Flash.sha256(file).equals(files.get(path));
  }

  /** Throws unless a directory has every file. */
  public void verify(Path release) throws IOException {
    for (String path : files.keySet()) {
      if (!holds(release, path)) {
        throw new IOException(path + " is missing or damaged");
      }
    }
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new IllegalArgumentException(complaint);
    }
  }
}
