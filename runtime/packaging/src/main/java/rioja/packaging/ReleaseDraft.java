package rioja.packaging;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.launcher.Headers;
import rioja.launcher.api.Flash;
import rioja.launcher.api.ReleaseManifest;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.KeyChain;

/** A release that is being put together: a built one, with bundles added or replaced. */
public final class ReleaseDraft implements AutoCloseable {
  private final ObjectMapper json = Json.newMapper();
  private final Path directory;

  /** Starts from a release directory, and keeps its version. */
  public ReleaseDraft(Path base) throws IOException {
    if (!Files.exists(base.resolve("VERSION"))) {
      throw new RefusedException(Reason.BAD_INPUT, base + " is not a release directory");
    }
    ReleaseManifest manifest = ReleaseManifest.of(base);
    directory = Files.createTempDirectory("rioja-release");
    for (String path : manifest.files().keySet()) {
      Files.createDirectories(directory.resolve(path).getParent());
      Files.createSymbolicLink(directory.resolve(path), base.toAbsolutePath().resolve(path));
    }
    version(manifest.version());
  }

  public ReleaseDraft version(String version) throws IOException {
    Files.writeString(directory.resolve("VERSION"), version);
    return this;
  }

  /**
   * Replaces the jar that has this one's name, or else adds it to a feature.
   *
   * @param feature is created, on top of {@code base}, if the release has none of that name
   */
  public ReleaseDraft add(Path jar, String feature) throws IOException {
    Path twin = directory.resolve("lib").resolve(jar.getFileName().toString());
    String name = symbolicName(jar);
    Path target =
        Files.exists(twin) && symbolicName(twin).equals(name) ? twin : named(name).orElse(null);
    if (target == null) {
      if (!name.matches("\\w[\\w.-]{0,99}")) {
        throw new RefusedException(
            Reason.BAD_INPUT, jar + " is not a bundle: it has no plain Bundle-SymbolicName");
      }
      target = directory.resolve("lib/" + name + ".jar");
      enlist(name, feature);
    }
    Files.copy(jar, target, StandardCopyOption.REPLACE_EXISTING);
    return this;
  }

  /** Adds the Java runtime that flashed boards with this JDK's CPU are to take. */
  public ReleaseDraft add(Jdk jdk) throws IOException {
    Path archive = directory.resolve(ReleaseManifest.runtimeFor(jdk.cpu()));
    if (Files.exists(archive)) {
      throw new RefusedException(Reason.BAD_INPUT, "two of the JDKs are for " + jdk.cpu());
    }
    Path runtime = jdk.link(directory.resolve("runtime"));
    Files.createDirectories(archive.getParent());
    Archives.compress(Archives.filesIn(runtime), archive);
    Flash.DEVICE.delete(runtime);
    return this;
  }

  public ReleaseManifest manifest() throws IOException {
    try {
      return ReleaseManifest.of(directory);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(Reason.BAD_INPUT, String.valueOf(e.getMessage()));
    }
  }

  /** Writes the signed archive, in one step. */
  public Path seal(ReleaseManifest manifest, KeyChain signer, Path archive) throws IOException {
    Map<String, byte[]> entries =
        new LinkedHashMap<>(Map.of(ReleaseManifest.FILE, manifest.json()));
    for (String path : manifest.files().keySet()) {
      entries.put(path, Files.readAllBytes(directory.resolve(path)));
    }
    return Archives.sign(entries, signer, archive);
  }

  @Override
  public void close() throws IOException {
    Flash.DEVICE.delete(directory);
  }

  private void enlist(String bundle, String feature) throws IOException {
    if (!feature.matches("\\w[\\w-]{0,39}")) {
      throw new RefusedException(Reason.BAD_INPUT, "'" + feature + "' does not name a feature");
    }
    Path file = directory.resolve("features/" + feature + ".json");
    String text =
        Files.exists(file) ? Files.readString(file) : "{\"format\": 1, \"requires\": [\"base\"]}";
    ObjectNode content = (ObjectNode) json.readTree(text);
    content.withArrayProperty("bundles").add(bundle);
    Files.deleteIfExists(file);
    Files.writeString(file, content.toPrettyString());
  }

  private Optional<Path> named(String symbolicName) throws IOException {
    try (Stream<Path> jars = Files.list(directory.resolve("lib"))) {
      return jars.filter(jar -> !symbolicName.isEmpty() && symbolicName(jar).equals(symbolicName))
          .findAny();
    }
  }

  private static String symbolicName(Path jar) {
    try {
      return Headers.of(jar, "Bundle-SymbolicName").replaceFirst(";.*", "").strip();
    } catch (IOException e) {
      throw new RefusedException(Reason.BAD_INPUT, "cannot read " + jar + " as a jar: " + e);
    }
  }
}
