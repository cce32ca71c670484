package rioja.agent.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;
import rioja.grid.agent.Workload;

/**
 * {@code search --text ERROR --files w0:a.log,w1:b.log} counts the lines that contain a text, and
 * gives the first few. Each file is a unit, and is read on the board where it lies.
 */
public final class Search implements Agent {
  private static final int LINES_SHOWN = 10;
  private static final int CHARS_SHOWN = 200;

  /** An agent shares its board's heap, so it must not read a line of any length. */
  private static final int LONGEST_LINE = 1 << 20;

  @Override
  public Workload split(Arguments arguments) {
    arguments.allowOnly("text", "files");
    if (arguments.text("text").isEmpty()) {
      throw new IllegalArgumentException("--text must not be empty");
    }
    return new Workload(0, files(arguments).size(), 1);
  }

  @Override
  public Worker start(Arguments arguments, Host host, Optional<Checkpoint> resumed) {
    List<Source> files = files(arguments);
    Matches matches = new Matches();
    resumed.ifPresent(matches::add);
    return new Worker() {
      @Override
      public Step advance(long position, long end) throws IOException {
        Source file = files.get((int) position);
        if (!file.board().equals(host.board())) {
          return new Step.MoveTo(file.board());
        }
        search(file, file.on(host), arguments.text("text"), matches);
        return new Step.Reached(position + 1);
      }

      @Override
      public Checkpoint checkpoint() {
        return matches.checkpoint();
      }
    };
  }

  @Override
  public String merge(Arguments arguments, List<Checkpoint> parts) {
    Matches all = new Matches();
    parts.forEach(all::add);
    return "{\"count\": " + all.count + ", \"first\": [" + String.join(", ", all.first) + "]}";
  }

  private static List<Source> files(Arguments arguments) {
    return Arrays.stream(arguments.text("files").split(",", -1)).map(Source::parse).toList();
  }

  private static void search(Source file, Path path, String text, Matches matches)
      throws IOException {
    try (Reader reader = new InputStreamReader(Files.newInputStream(path), UTF_8)) {
      char[] buffer = new char[1 << 16];
      String unfinished = "";
      long number = 0;
      for (int read = reader.read(buffer); read >= 0; read = reader.read(buffer)) {
        String[] lines = (unfinished + new String(buffer, 0, read)).split("\n", -1);
        for (int index = 0; index < lines.length - 1; index++) {
          matches.consider(file, ++number, lines[index], text);
        }
        unfinished = lines[lines.length - 1];
        if (unfinished.length() > LONGEST_LINE) {
          throw new IOException(file + " has a line of more than a million characters");
        }
      }
      matches.consider(file, number + 1, unfinished, text);
    }
  }

  private record Source(String board, Path path) {
    static Source parse(String text) {
      String[] halves = text.strip().split(":", 2);
      if (halves.length < 2 || halves[0].isEmpty() || halves[1].isEmpty()) {
        throw new IllegalArgumentException(
            "--files takes BOARD:FILE, such as w0:a.log,w1:b.log, not '" + text + "'");
      }
      Path path = Path.of(halves[1]).normalize();
      if (path.isAbsolute() || path.startsWith("..")) {
        throw new IllegalArgumentException(text + " lies outside the board's data directory");
      }
      return new Source(halves[0], path);
    }

    /** Only the board can tell where a symbolic link leads. */
    Path on(Host host) throws IOException {
      Path data = host.data().orElseThrow(() -> new IOException(board + " has no data directory"));
      Path file = data.resolve(path);
      if (!Files.isRegularFile(file) || !file.toRealPath().startsWith(data.toRealPath())) {
        throw new IOException(this + " is no file inside the board's data directory");
      }
      return file;
    }

    @Override
    public String toString() {
      return board + ":" + path;
    }
  }

  /** As a checkpoint it is lines of text: the count, and then each match as a JSON string. */
  private static final class Matches {
    private final List<String> first = new ArrayList<>();
    private long count;

    void consider(Source file, long number, String line, String text) {
      if (line.contains(text)) {
        count++;
        if (first.size() < LINES_SHOWN) {
          first.add(quote(file + ":" + number + ": " + line.replace("\uFEFF", "").stripTrailing()));
        }
      }
    }

    void add(Checkpoint checkpoint) {
      List<String> saved = new String(checkpoint.content(), UTF_8).lines().toList();
      count += Long.parseLong(saved.get(0));
      saved.stream().skip(1).limit(LINES_SHOWN - first.size()).forEach(first::add);
    }

    Checkpoint checkpoint() {
      return new Checkpoint(1, (count + "\n" + String.join("\n", first)).getBytes(UTF_8));
    }

    private static String quote(String text) {
      StringBuilder json = new StringBuilder("\"");
      for (int point : text.codePoints().limit(CHARS_SHOWN).toArray()) {
        boolean special = point < ' ' || point == '"' || point == '\\';
        json.append(special ? "\\u%04x".formatted(point) : Character.toString(point));
      }
      return json.append('"').toString();
    }
  }
}
