package rioja.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardFileTest {
  private static final String METATYPE =
      """
      <MetaData>
        <OCD id="low">
          <AD id="name" type="String"/>
          <AD id="data" type="String"/>
          <AD id="millis" type="Integer" default="5"/>
        </OCD>
        <Designate pid="rioja.board"/>
      </MetaData>
      """;

  @TempDir private Path release;

  @BeforeEach
  void layOutARelease() throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(write("lib/rioja.low.jar", "")))) {
      jar.putNextEntry(new ZipEntry("OSGI-INF/metatype/low.xml"));
      jar.write(METATYPE.getBytes(StandardCharsets.UTF_8));
    }
    write("lib/high.jar", "");
    write(
        "features/base.json",
        """
        {"format": 1, "bundles": ["rioja.low"], "settings": {"web": {"host": "here", "port": 80}}}
        """);
    write(
        "features/top.json",
        """
        {"format": 1, "requires": ["base"], "bundles": ["high", "rioja.low"]}
        """);
    write("features/torn.json", "{\"format\": 1, \"bundles\": [\"gone\"]}");
  }

  @Test
  void aFeatureBringsWhatItRequiresAndTheBoardOverridesSingleDefaults() throws IOException {
    Setup board =
        read(
            """
            {"format": 1, "features": ["top"],
             "settings": {"rioja.board": {"name": "b", "data": "/d"},
                          "web": {"port": 81, "names": ["é"]}}}
            """);

    assertThat(board.bundles())
        .containsExactly(release.resolve("lib/rioja.low.jar"), release.resolve("lib/high.jar"));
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "millis": 1                    | 'settings/rioja.board/name' is missing
          "name": "b", "milis": 1        | milis' is unknown; the keys are name, data, millis
          "name": "b", "millis": "soon"  | 'settings/rioja.board/millis' must be one Integer
          "name": ["a", "b"]             | 'settings/rioja.board/name' must be one String
          "name": "b"}, "rioja.bord": {  | 'settings/rioja.bord' is unknown
          """)
  void settingsAreHeldToWhatTheBundlesDeclare(String settings, String message) {
    aWrongFileIsRefusedWithItsCause(
        """
        {"format": 1, "features": ["top"], "settings": {"rioja.board": {"data": "/d", %s}}}
        """
            .formatted(settings),
        message);
  }

  @Test
  void anEmptyDataDirectoryIsRefusedRatherThanTakenAsTheWorkingDirectory() {
    aWrongFileIsRefusedWithItsCause(
        """
        {"format": 1, "features": ["top"], "settings": {"rioja.board": {"name": "b", "data": ""}}}
        """,
        "'settings/rioja.board/data' must name");
  }

  private Setup read(String text) throws IOException {
    BoardFile file = BoardFile.read(write("board.json", text));
    return file.under(release, file.features());
  }

  private Path write(String name, String text) throws IOException {
    Path file = release.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
