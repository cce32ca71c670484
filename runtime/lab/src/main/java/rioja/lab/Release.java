package rioja.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import rioja.lab.host.LabException;

/** A release directory, which holds the programs that a lab runs. */
public record Release(Path directory) {
  /** The release that {@code RIOJA_RELEASE} names. The rioja command and the build both set it. */
  public static Release locate() {
    String named = System.getenv("RIOJA_RELEASE");
    if (named == null || !Files.isDirectory(Path.of(named, "lib"))) {
      throw new LabException("RIOJA_RELEASE must name a built release, and is " + named);
    }
    return new Release(Path.of(named).toAbsolutePath());
  }

  /** The rioja command. */
  public Path cli() {
    return directory.resolve("bin/rioja");
  }

  /** The program that runs a board from its {@code board.json}. */
  public Path board() {
    return directory.resolve("bin/rioja-board");
  }

  /** A bundle or library, by the name of its artifact. */
  public Path jar(String name) {
    return directory.resolve("lib").resolve(name + ".jar");
  }

  /** The built-in agents, which are not signed. */
  public List<Path> agents() throws IOException {
    Path folder = directory.resolve("agents");
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> jars = Files.list(folder)) {
      return jars.sorted().toList();
    }
  }

  /** An example site file, such as {@code dual-star}. */
  public Path example(String name) {
    return directory.resolve("examples").resolve(name + ".yaml");
  }
}
