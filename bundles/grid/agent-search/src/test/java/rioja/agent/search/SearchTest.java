package rioja.agent.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;

class SearchTest {
  private final Search agent = new Search();
  private final List<String> moves = new ArrayList<>();
  @TempDir Path boards;

  @Test
  void movesToEachFilesBoardAndCarriesItsMatchesAlong() throws IOException {
    write("w0/a.log", "fine\r\nERROR one\r\n");
    write("w1/logs/b.log", "\uFEFFan ERROR, an ERROR\n\nlast ERROR");

    assertThat(run("w1:logs/b.log,w0:a.log"))
        .isEqualTo(
            "{\"count\": 3, \"first\": [\"w1:logs/b.log:1: an ERROR, an ERROR\","
                + " \"w1:logs/b.log:3: last ERROR\", \"w0:a.log:2: ERROR one\"]}");
    assertThat(moves).containsExactly("w1", "w0");
  }

  @Test
  void everyCutGivesTheSameResult() throws IOException {
    write("w0/a", "ERROR\n".repeat(4));
    write("w1/b", "fine\nERROR\n".repeat(50_000));
    write("w0/c", "ERROR\n");
    Arguments arguments = arguments("w0:a,w1:b,w0:c");
    String whole = run("w0:a,w1:b,w0:c");

    assertThat(whole).startsWith("{\"count\": 50005,").endsWith("\"w1:b:12: ERROR\"]}");
    for (int cut = 0; cut <= 3; cut++) {
      assertThat(agent.merge(arguments, List.of(part(arguments, 0, cut), part(arguments, cut, 3))))
          .isEqualTo(whole);
    }
  }

  @Test
  void anyBytesEndAsValidJson() throws IOException {
    Files.write(write("w0/a", ""), new byte[] {'E', 'R', 'R', 'O', 'R', '"', '\\', '\r', -1});

    assertThat(run("w0:a")).contains("\"w0:a:1: ERROR\\u0022\\u005c\\u000d\uFFFD\"");
  }

  @ParameterizedTest
  @CsvSource({
    "a.log, takes BOARD:FILE",
    "'w0:a.log,', takes BOARD:FILE",
    "w0:, takes BOARD:FILE",
    "w0:/a.log, outside the board's data directory",
    "w0:logs/../../a.log, outside the board's data directory"
  })
  void refusesWithASentence(String files, String sentence) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> agent.split(arguments(files)))
        .withMessageContaining(sentence);
  }

  @ParameterizedTest
  @ValueSource(strings = {"w0:missing", "w0:logs", "w0:link"})
  void readsOnlyFilesInsideTheDataDirectory(String file) throws IOException {
    write("w0/logs/a", "");
    Files.createSymbolicLink(boards.resolve("w0/link"), write("outside", "ERROR"));

    assertThatIOException()
        .isThrownBy(() -> run(file))
        .withMessage(file + " is no file inside the board's data directory");
  }

  @Test
  void anEndlessLineFailsBeforeItFillsTheHeap() throws IOException {
    write("w0/a", "x".repeat(2_000_000));

    assertThatIOException().isThrownBy(() -> run("w0:a")).withMessageContaining("has a line of");
  }

  private String run(String files) throws IOException {
    Arguments arguments = arguments(files);
    return agent.merge(arguments, List.of(part(arguments, 0, agent.split(arguments).end())));
  }

  private Checkpoint part(Arguments arguments, long from, long end) throws IOException {
    Worker worker = agent.start(arguments, host("w0"), Optional.empty());
    long position = from;
    while (position < end) {
      Step step = worker.advance(position, end);
      if (step instanceof Step.MoveTo move) {
        moves.add(move.board());
        worker = agent.start(arguments, host(move.board()), Optional.of(worker.checkpoint()));
      } else {
        position = ((Step.Reached) step).position();
      }
    }
    return worker.checkpoint();
  }

  private Host host(String board) {
    return new Host(board, Optional.of(boards.resolve(board)));
  }

  private Path write(String name, String text) throws IOException {
    Path file = boards.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static Arguments arguments(String files) {
    return new Arguments(Map.of("text", "ERROR", "files", files));
  }
}
