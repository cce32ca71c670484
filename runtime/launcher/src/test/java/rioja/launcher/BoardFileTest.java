package rioja.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardFileTest {
  @TempDir private Path release;

  @BeforeEach
  void layOutARelease() throws IOException {
    write("lib/low.jar", "");
    write("lib/high.jar", "");
    write(
        "features/base.json",
        """
        {"format": 1, "bundles": ["low"], "settings": {"web": {"host": "here", "port": 80}}}
        """);
    write(
        "features/top.json",
        """
        {"format": 1, "requires": ["base"], "bundles": ["high", "low"]}
        """);
    write("features/torn.json", "{\"format\": 1, \"bundles\": [\"gone\"]}");
  }

  @Test
  void aFeatureBringsWhatItRequiresAndTheBoardOverridesSingleDefaults() throws IOException {
    BoardFile board =
        read(
            """
            {"format": 1, "features": ["top"],
             "settings": {"rioja.board": {"data": "/d"}, "web": {"port": 81, "names": ["é"]}}}
            """);

    assertThat(board.bundles())
        .containsExactly(release.resolve("lib/low.jar"), release.resolve("lib/high.jar"));
    assertThat(board.settings().byPid().get("web"))
        .containsEntry("host", "here")
        .containsEntry("port", 81)
        .containsEntry("names", new String[] {"é"});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                     | board.json
          {"format": 1,                          | board.json:1: Unexpected end
          {"format": 1, "format": 1}             | Duplicate field 'format'
          {"format": 1} {}                       | must hold one JSON object
          []                                     | must hold one JSON object
          {"format": 2}                          | 'format' must be 1
          {"format": 1, "feature": []}           | 'feature' is unknown
          {"format": 1, "features": "top"}       | 'features' must be a list of strings
          {"format": 1, "features": ["tpo"]}     | one or more of [base, top, torn], not [tpo]
          {"format": 1, "features": ["torn"]}    | torn.json: 'bundles' names gone
          {"format": 1, "features": ["top"]}     | 'settings/rioja.board/data' must name
          {"format": 1, "features": ["top"], "settings": {"a": 1}}           | 'settings/a' must be
          {"format": 1, "features": ["top"], "settings": {"a": {"b": null}}} | 'settings/a/b' must
          """)
  void aWrongFileIsRefusedWithItsCause(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadFileException.class)
        .hasMessageContaining(message);
  }

  private BoardFile read(String text) throws IOException {
    return BoardFile.read(write("board.json", text), new Features(release));
  }

  private Path write(String name, String text) throws IOException {
    Path file = release.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
