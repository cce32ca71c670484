package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code quorum} and {@code ring} commands. */
@Timeout(300)
class CoordinationTest {
  @TempDir private Path folder;

  @Test
  void quorumGivesTheBaseAndItsAttempts() {
    Outcome outcome = Cli.in(folder).run("quorum 15 --algorithm paper --json").exits(0);

    assertThat(outcome.as(JsonNode.class))
        .hasToString("{\"n\":15,\"base\":[0,1,3,4,9],\"attempts\":6}");
  }

  @Test
  void aRingSpellsNamesAsTheFileDoes() throws IOException {
    String graph = "\uFEFF{\"roots\": [7, \"b\"],\r\n \"links\": [[\"7\", \"b\", 60]]}";

    JsonNode ring = ring(graph, " --json").exits(0).as(JsonNode.class);

    assertThat(ring.get("order")).hasToString("[7,\"b\"]");
    assertThat(ring.get("cost")).hasToString("120");
  }

  @Test
  void aNameCannotCommandTheTerminal() throws IOException {
    String graph = "{\"roots\": [1, 2], \"links\": [[1, \"\\u001bc\", 1], [\"\\u001bc\", 2, 1]]}";

    assertThat(ring(graph, "").exits(2).err()).contains("link 1 has").doesNotContain("\u001b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"roots": [1, 2], "links": [[1, 3, 1], [2, 4, 1]]} | disconnected
          {"roots": [1, 2], "links": [[1, 2, -1]]}           | negative cost
          {"roots": [1, 5], "links": [[1, 2, 1]]}            | is unknown
          {"roots": [1, 2], "links": [[1, 2]]}               | link 1 must be
          {"roots": [1, null], "links": []}                  | root 2 must name
          {"roots": [1], "roots": [2], "links": []}          | Duplicate field
          {"roots": ["a"], "links": [["a", "A", 1]]}         | looks like 'a'
          {"roots": ["a"], "links": [["a", " a.", 1]]}       | looks like 'a'
          {"roots": ["a"], "links": [["a", "\\uFF41", 1]]}    | looks like 'a'
          {"roots": ["a"], "links": [["a", "a\\u0000", 1]]}   | control character
          {"roots": [1]}                                     | links
          {"roots": [1],                                     | not JSON at line 1
          """)
  void aBadGraphGetsItsCause(String graph, String cause) throws IOException {
    assertThat(ring(graph, "").exits(2).err()).contains(cause);
  }

  private Outcome ring(String graph, String options) throws IOException {
    return Cli.in(folder).run("ring" + options, Files.writeString(folder.resolve("g.json"), graph));
  }
}
