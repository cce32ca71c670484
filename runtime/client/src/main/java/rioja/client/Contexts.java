package rioja.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import rioja.http.documents.Problem.Kind;

/** The contexts in a home: the lab's, and one for each login. One of them is current. */
public record Contexts(Path home) {
  public static final String LAB = "lab";

  private static final String SUFFIX = ".json";

  public List<String> names() throws IOException {
    List<String> names = new ArrayList<>(Files.exists(file(LAB)) ? List.of(LAB) : List.of());
    try (Stream<Path> files = Files.exists(folder()) ? Files.list(folder()) : Stream.empty()) {
      files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.substring(0, name.length() - SUFFIX.length()))
          .sorted()
          .forEach(names::add);
    }
    return names;
  }

  public String current() {
    try {
      return Files.exists(choice()) ? Files.readString(choice()).strip() : LAB;
    } catch (IOException e) {
      throw Kind.UNAVAILABLE.because("cannot read " + choice() + ": " + e);
    }
  }

  public boolean has(String name) {
    return Files.exists(file(name));
  }

  public Context load(String name) {
    return Context.load(name.equals(LAB) ? file(LAB) : existing(name));
  }

  /** Saves a context, and makes it the current one. */
  public void save(String name, Context context) throws IOException {
    context.save(file(name));
    use(name);
  }

  public void use(String name) throws IOException {
    existing(name);
    Files.writeString(choice(), name + "\n");
  }

  /** Forgets a login. Its token stays valid. */
  public void remove(String name) throws IOException {
    Files.delete(existing(name));
    if (current().equals(name)) {
      Files.deleteIfExists(choice());
    }
  }

  private Path existing(String name) {
    if (!has(name)) {
      throw Kind.NOT_FOUND.because("there is no context '" + name + "'; see 'rioja context list'");
    }
    return file(name);
  }

  private Path file(String name) {
    if (!name.matches("\\w[\\w.-]{0,63}")) {
      throw Kind.BAD_INPUT.because(
          "a context's name is 1 to 64 ASCII letters, digits, '.', '-' or '_'");
    }
    return name.equals(LAB) ? Context.labFile(home) : folder().resolve(name + SUFFIX);
  }

  private Path folder() {
    return home.resolve("contexts");
  }

  private Path choice() {
    return home.resolve("current-context");
  }
}
