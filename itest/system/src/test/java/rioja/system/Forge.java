package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import rioja.lab.Release;
import rioja.packaging.Archives;

/** Makes bundles with other code than the release's, with nothing but the JDK's compiler. */
final class Forge {
  private static final Path REPOSITORY = Path.of("../..");
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  private final Path directory;
  private final String name;
  private final Map<String, byte[]> entries = new LinkedHashMap<>();
  private final Manifest manifest;
  private String classPath;

  private Forge(Path home, String name, Map<String, byte[]> content) throws IOException {
    directory = Files.createTempDirectory(home, "forge");
    this.name = name;
    entries.putAll(content);
    manifest = new Manifest(new ByteArrayInputStream(content.get(MANIFEST)));
    classPath = Release.locate().jar(name) + ":" + System.getProperty("java.class.path");
  }

  /** Starts from one of the release's jars. */
  static Forge from(Path home, String name) throws IOException {
    return new Forge(home, name, Archives.read(Release.locate().jar(name)));
  }

  /** A customer's bundle, which is compiled against the API jars alone. */
  static Forge blank(Path home, String name) throws IOException {
    String head =
        "Manifest-Version: 1.0\nBundle-ManifestVersion: 2\nBundle-SymbolicName: " + name + "\n";
    Forge forge = new Forge(home, name, Map.of(MANIFEST, head.getBytes(UTF_8)));
    forge.classPath =
        Stream.of(
                "rioja.platform.api",
                "rioja.fabric.api",
                "rioja.grid.api",
                "org.apache.felix.framework")
            .map(jar -> Release.locate().jar(jar).toString())
            .collect(Collectors.joining(":"));
    return forge;
  }

  /** A source file of this repository, with some passages replaced by those that follow them. */
  static String source(String path, String... edits) throws IOException {
    String text = Files.readString(REPOSITORY.resolve(path));
    for (int i = 0; i < edits.length; i += 2) {
      assertThat(text).contains(edits[i]);
      text = text.replace(edits[i], edits[i + 1]);
    }
    return text;
  }

  Forge header(String key, String value) {
    manifest.getMainAttributes().putValue(key, value);
    return this;
  }

  /** Has the bundle run some statements as it starts, before its own activator if it has one. */
  Forge onStart(String statements) throws IOException {
    return activator(statements, "");
  }

  Forge activator(String onStart, String onStop) throws IOException {
    Attributes headers = manifest.getMainAttributes();
    String own = headers.getValue("Bundle-Activator");
    String imports =
        Objects.requireNonNullElse(headers.getValue("Import-Package"), "org.osgi.framework");
    return header(
            "Import-Package",
            imports.matches(".*org\\.osgi\\.framework([;,].*)?")
                ? imports
                : imports + ",org.osgi.framework")
        .header("Bundle-Activator", "forged.Start")
        .compile(
            """
            package forged;
            import org.osgi.framework.*;
            public class Start implements BundleActivator {
              public void start(BundleContext context) throws Exception { %s %s }
              public void stop(BundleContext context) throws Exception { %s }
            }
            """
                .formatted(
                    onStart, own == null ? "" : "new " + own + "().start(context);", onStop));
  }

  Forge resource(String path, byte[] content) {
    entries.put(path, content);
    return this;
  }

  Forge withoutClasses() {
    entries.keySet().removeIf(entry -> entry.endsWith(".class"));
    return this;
  }

  /** Adds classes, or replaces their namesakes. */
  Forge compile(String... sources) throws IOException {
    Path classes = Files.createTempDirectory(directory, "classes");
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-nowarn", "-cp", classPath, "-d", classes.toString()));
    for (String source : sources) {
      Matcher type =
          Pattern.compile("(?m)^(?:public )?(?:final )?(?:class|record) (\\w+)").matcher(source);
      assertThat(type.find()).isTrue();
      arguments.add(
          Files.writeString(directory.resolve(type.group(1) + ".java"), source).toString());
    }
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, arguments.toArray(String[]::new)))
        .as(messages::toString)
        .isZero();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        entries.put(classes.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    classPath = classes + ":" + classPath;
    return this;
  }

  Path jar() throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    manifest.write(head);
    entries.put(MANIFEST, head.toByteArray());
    return Archives.write(entries, directory.resolve(name + ".jar"));
  }
}
