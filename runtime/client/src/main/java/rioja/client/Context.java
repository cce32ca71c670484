package rioja.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;

/**
 * Where the boards are and how to get in: one of the files that {@link Contexts} keeps.
 *
 * @param boards the first one's region and chassis are the defaults
 */
public record Context(int format, List<Address> boards, Login login) {
  /** The format that this release reads and writes. */
  public static final int FORMAT = 1;

  /**
   * One board.
   *
   * @param api such as {@code https://ctl0:8443}, without {@code /api/v1}
   */
  public record Address(BoardName name, String region, URI api) {
    public Address {
      Objects.requireNonNull(name, "a board needs a name");
      Objects.requireNonNull(region, "a board needs a region");
      Objects.requireNonNull(api, "a board needs an api address");
    }
  }

  public Context {
    boards = List.copyOf(Objects.requireNonNull(boards, "boards are missing"));
    Objects.requireNonNull(login, "the login is missing");
  }

  public Context(List<Address> boards, Login login) {
    this(FORMAT, boards, login);
  }

  /** The folder that {@code RIOJA_HOME} names, or else {@code ~/.rioja}. */
  public static Path home(Map<String, String> environment) {
    String named = environment.getOrDefault("RIOJA_HOME", "");
    String user = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return (named.isEmpty() ? Path.of(user, ".rioja") : Path.of(named)).toAbsolutePath();
  }

  /** The file of the lab in a home. */
  public static Path labFile(Path home) {
    return home.resolve("context.json");
  }

  public static Context load(Path file) {
    try {
      Context context = Wire.JSON.readValue(Files.readAllBytes(file), Context.class);
      if (context == null || context.format != FORMAT) {
        throw Kind.BAD_INPUT.because(file + " is not a context of format " + FORMAT);
      }
      return context;
    } catch (NoSuchFileException e) {
      throw Kind.UNAVAILABLE.because(
          file
              + " does not exist; see 'rioja lab up' and 'rioja login', or name a board with --api");
    } catch (JsonProcessingException e) {
      throw Kind.BAD_INPUT.because(file + " is damaged; log in again");
    } catch (IOException e) {
      throw Kind.UNAVAILABLE.because("cannot read " + file + ": " + e);
    }
  }

  /** Replaces the file in one step. Only its owner may read it, as it holds the token. */
  public void save(Path file) throws IOException {
    Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "context", ".tmp");
    Files.write(draft, Wire.JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  public List<String> regions() {
    return boards.stream().map(Address::region).distinct().toList();
  }

  /** The same login with one region's boards. It refuses a region that it lacks. */
  public Context only(String region) {
    List<Address> own = boards.stream().filter(board -> board.region().equals(region)).toList();
    if (own.isEmpty()) {
      throw unknownRegion(region, regions());
    }
    return new Context(own, login);
  }

  /** The refusal of a region that is none of those known. */
  public static ProblemException unknownRegion(String region, List<String> known) {
    return Kind.NOT_FOUND.because(
        "no region is named '%s'; the regions are %s".formatted(region, known));
  }

  @Override
  public String toString() {
    return "Context" + boards;
  }
}
