package rioja.cli.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import rioja.cli.Main;

class TopologyTest {
  private static final Path MIXED = Path.of("../../docs/examples/mixed.yaml");
  private static final Path REGIONS = Path.of("../../docs/examples/regions.yaml");

  @TempDir private Path folder;

  @Test
  void aSavedTopologyEqualsItsSiteEvenAsWindowsSavesIt() throws IOException {
    Path saved = save("\uFEFF" + run(0, "topology", MIXED).replace("},", "},\r\n"));

    assertThat(run(0, "diff", MIXED, saved)).contains("no difference");
    assertThat(run(0, "topology", saved)).isEqualTo(run(0, "topology", MIXED));
  }

  @Test
  void eachKindOfDifferenceIsListed() throws IOException {
    Path edited =
        save(
            Files.readString(MIXED)
                .replace("id: 0x08", "id: 0x09")
                .replace("[sw2:3, s3/a", "[sw2:4, s3/a")
                .replace("sw2:0, 4x", "sw2:0, 1x")
                .replace("RXS1632", "RXS2448"));

    assertThat(run(1, "diff", MIXED, edited).replaceAll(" {2,}", "|").lines().skip(1))
        .containsExactly(
            "changed|switch|c0/sw1|online, RXS1632|online, RXS2448",
            "changed|node|c0/fpga|online, 0x08|online, 0x09",
            "changed|link|c0/sw1:5 - c0/sw2:0|up, 4x 3.125 Gbaud|up, 1x 3.125 Gbaud",
            "missing|link|c0/s3/ep0:0 - c0/sw2:3|up, 4x 3.125 Gbaud|-",
            "added|link|c0/s3/ep0:0 - c0/sw2:4|-|up, 4x 3.125 Gbaud");
  }

  @Test
  void aSiteTakesAnyOfASlotsBoardsAndAFasterLinkButASavedTopologyDoesNot() throws IOException {
    String site = Files.readString(MIXED);
    Path other = save(site.replace("[dsp, host]", "host").replace("fpga, 1x", "fpga, 2x"));

    run(0, "diff", MIXED, other);
    assertThat(run(1, "diff", save(run(0, "topology", MIXED)), other))
        .contains("c0/s2/sw", "c0/fpga:0");
  }

  @Test
  void aRegionIsComparedWithItsOwnPartOfASite() throws IOException {
    Path region = save(run(0, "topology", REGIONS, "--chassis", "c1"));

    run(0, "diff", REGIONS, region);
    assertThat(run(1, "diff", region, REGIONS)).contains("added", "c2/sw0");
    assertThat(run(2, "topology", REGIONS, "--chassis", "c9")).contains("has no chassis c9");
  }

  @Test
  void aRegionThatALaterSiteLacksIsMissing() throws IOException {
    Path smaller =
        save(
            Files.readString(REGIONS)
                .replace("c0..2:", "c0..1:")
                .replaceAll("(?m)^.*(c2/sw0|r2:).*\n", ""));

    assertThat(run(1, "diff", REGIONS, smaller)).contains("c2/ep0");
  }

  @Test
  void aSilentChassisIsNotPassedOffAsUnchanged() throws IOException {
    String silent = "\"silent\":[{\"chassis\":\"c0\",\"reason\":\"it is off\",\"stale\":true}]";
    Path saved = save(run(0, "topology", MIXED).replace("\"silent\":[]", silent));

    assertThat(run(1, "diff", MIXED, saved)).contains("c0 was not compared: it is off");
  }

  @Test
  void aDamagedOrNewerTopologyIsBadInput() throws IOException {
    String saved = run(0, "topology", MIXED);

    assertThat(run(2, "topology", save(saved.substring(0, 200)))).contains(":1: ", "damaged");
    assertThat(run(2, "topology", save(saved.replace("\"chip\"", "\"x\"")))).contains("missing");
    assertThat(run(2, "topology", save(saved.replace("\"format\":1", "\"format\":2"))))
        .contains("has format 2");
  }

  @Test
  void labelsStayTextInBothDrawings() throws Exception {
    String label = "</title><script>\"a\\N\" &lt;";
    Path site = save(Files.readString(MIXED).replace("Signal processor", "'" + label + "'"));

    Document svg =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(run(0, "topology", site, "--format", "svg"))));

    assertThat(svg.getElementsByTagName("script").getLength()).isZero();
    assertThat(svg.getElementsByTagName("path").getLength()).isEqualTo(17);
    assertThat(svg.getDocumentElement().getTextContent())
        .contains("c0/s1/ep1: online, 0x19 " + label);
    assertThat(run(0, "topology", site, "--format", "dot"))
        .contains("\\n</title><script>\\\"a\\\\N\\\" &amp;lt;\"]")
        .contains("\"c0/sw0\" -- \"c0/sw1\" [taillabel=10, headlabel=4");
  }

  private Path save(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "saved", ""), text);
  }

  private String run(int status, Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> arguments = Stream.of(words).map(String::valueOf).toList();
    int exit = Main.run(arguments, Map.of("RIOJA_HOME", folder.toString()), out, out);
    assertThat(exit).as("%s", out).isEqualTo(status);
    return out.toString(UTF_8);
  }
}
