package rioja.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The features of a release: one file each in its {@code features/}, naming jars in {@code lib/}.
 */
public final class Features {
  private static final String SUFFIX = ".json";

  private final Path release;

  public Features(Path release) {
    this.release = release;
  }

  public List<String> names() {
    Path directory = release.resolve("features");
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.endsWith(SUFFIX))
          .map(file -> file.substring(0, file.length() - SUFFIX.length()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new BadFileException(directory.toString(), "cannot be listed; is this a release?");
    }
  }

  /** The named features and all that they require, each once, and after those it builds on. */
  public List<Feature> closure(List<String> names) {
    List<Feature> ordered = new ArrayList<>();
    visit(names, new HashSet<>(), ordered);
    return ordered;
  }

  private void visit(List<String> names, Set<String> seen, List<Feature> ordered) {
    for (String name : names) {
      if (seen.add(name)) {
        Feature feature = read(name);
        visit(feature.requires(), seen, ordered);
        ordered.add(feature);
      }
    }
  }

  private Feature read(String name) {
    Document document =
        Document.read(
            release.resolve("features").resolve(name + SUFFIX),
            List.of("description", "requires", "bundles", "settings"));
    List<Path> jars = new ArrayList<>();
    for (String bundle : document.strings("bundles")) {
      Path jar = release.resolve("lib").resolve(bundle + ".jar");
      if (!Files.isRegularFile(jar)) {
        throw document.fault("bundles", "names " + bundle + ", but there is no " + jar);
      }
      jars.add(jar);
    }
    return new Feature(
        name, document.strings("requires"), jars, Settings.read(document.object("settings")));
  }
}
