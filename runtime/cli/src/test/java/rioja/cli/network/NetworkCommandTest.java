package rioja.cli.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.http.StubbedBoard;

class NetworkCommandTest extends AtAStubbedBoard {
  @Test
  void anUpdateChangesOnlyWhatItNames() {
    run(0, "network create video --members 0x111,c0/ep0 --isolated --bandwidth", "2 Gbit/s");
    assertThat(held()).containsExactly(spec("video", "2Gbps", 50, true));
    run(0, "network update video --priority 7");
    assertThat(held()).containsExactly(spec("video", "2Gbps", 7, true));
    run(0, "network update video --no-isolated --bandwidth 500Mbps");
    assertThat(held()).containsExactly(spec("video", "500Mbps", 7, false));
    run(0, "network update video --isolated");
    assertThat(held()).containsExactly(spec("video", "500Mbps", 7, true));
    run(0, "network delete video");
    assertThat(held()).isEmpty();
  }

  @Test
  void aDryRunChangesNothing() {
    assertThat(run(0, CREATE + " --dry-run").out()).contains("planned", "can be created");
    run(0, CREATE);
    run(0, "network update video --priority 1 --dry-run");
    run(0, "network delete video --dry-run");

    assertThat(held()).containsExactly(spec("video", "2Gbps", 50, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          network create video --members c0 --bandwidth 1Gbps | 2 | video exists
          network create n --members c0 --bandwidth 9Gbps | 1 | at most 8Gbps fits
          network create n --members c0 --bandwidth 2 | 2 | has no unit
          network create n --members c0/ep0,c0/ep9 --bandwidth 1Gbps | 2 | no endpoint 'c0/ep9'
          network create n --members c0/ep0,0x110 --bandwidth 1Gbps | 2 | different members, not 1
          network create a/b --members c0 --bandwidth 1Gbps | 2 | name is 1 to 32
          network update video | 2 | say what is to change
          network update video --priority 101 | 2 | between 0 and 100
          network update video --members c0/ep0 | 2 | different members, not 1
          network show settle | 2 | no network settle
          network delete n | 2 | no network n
          network list --chassis c7 | 2 | no chassis named c7
          capacity c0/sw9 | 2 | no device, slot or chassis 'c0/sw9'
          capacity --chassis c7 | 2 | no chassis named c7
          """)
  void aRefusalGivesItsCauseAndStatus(String line, int status, String cause) {
    run(0, CREATE);

    assertThat(run(status, line).err()).contains(cause);
    assertThat(held()).containsExactly(spec("video", "2Gbps", 50, false));
  }

  @Test
  void theTablesAreAlignedAndJsonCountsBits() {
    run(0, "network create video --members c0 --bandwidth 2.5Gbps");
    networks.plant(spec("far", "10Mbps", 100, true), "a fibre is down", true, "r0", "r1");

    assertThat(run(0, "network list").out())
        .isEqualTo(
            """
            NAME   STATE     BANDWIDTH  PRIORITY  ISOLATED  TIER        FROM     MEMBERS
            far    degraded     10Mbps       100  yes       federation  site     c0/ep0, c0/ep1
            video  active      2.5Gbps        50  no        chassis     command  c0/ep0, c0/ep1 and 2 more

            far is degraded: a fibre is down
            """);
    assertThat(run(0, "network show far").out())
        .contains("federation (r0, r1)", "c0/ep0:0  c0/sw0:1    10Mbps");
    assertThat(run(0, "capacity").out())
        .isEqualTo(
            """
            FROM      TO        MODE        TOTAL  RESERVED      FREE  USED  NETWORKS
            c0/ep0:0  c0/sw0:1  2x 5 Gbaud  8Gbps  2.51Gbps  5.49Gbps   31%         2
            c0/sw0:2  c0/ep1:0  2x 5 Gbaud  8Gbps         -     8Gbps    0%         0
            """);
    assertThat(run(0, "network show video --json").out()).contains("\"bandwidth\":2500000000");
    assertThat(run(0, "capacity --reserved --json").out())
        .contains("c0/ep0")
        .doesNotContain("c0/ep1");
    assertThat(run(0, "capacity c0/ep1").out()).contains("c0/ep1").doesNotContain("c0/ep0");
  }

  @Test
  void waitAwaitsTheNetworks() {
    networks.turn = new CompletableFuture<>();
    assertThat(run(1, "wait --timeout 3s").err()).contains("waiting for the networks");

    networks.turn.complete(null);
    run(0, "wait");
  }

  @ParameterizedTest
  @CsvSource({"etcd", "cnms", "networks"})
  void waitWorksWithout(String lost) {
    networks.turn = new CompletableFuture<>();
    switch (lost) {
      case "etcd" -> board.loseEtcd();
      case "cnms" -> board.loseCnms();
      default -> board.loseNetworks();
    }

    assertThat(run(0, "wait").out()).contains("c0 has settled");
  }

  @Test
  void applyPointsToTheListOnlyIfTheSiteDeclaresNetworks() throws IOException {
    Path file = Files.writeString(folder.resolve("site.yaml"), StubbedBoard.SITE);
    assertThat(run(0, "apply", file).err()).isEmpty();

    Files.writeString(file, StubbedBoard.SITE + "networks: {n: {members: c0, bandwidth: 1Gbps}}");
    assertThat(run(0, "apply", file).err()).contains("'rioja network list'");
  }

  @Test
  void aBackupBringsBackTheNetworksThatThisRegionWasAskedFor() {
    Path file = folder.resolve("backup.json");
    networks.plant(spec("declared", "1Gbps", 50, false), null, true);
    networks.plant(spec("theirs", "1Gbps", 50, false), null, false, "r1", "r0");
    networks.plant(spec("ours", "1Gbps", 9, true), null, false, "r0", "r1");
    networks.plant(spec("wide", "9Gbps", 99, false), null, false);
    networks.plant(spec("kept", "1Gbps", 50, false), null, false);
    assertThat(run(0, "backup", file).out()).contains("networks: 3");
    networks.held.clear();
    networks.plant(spec("kept", "3Gbps", 50, false), null, false);

    run(0, "restore --dry-run", file);
    assertThat(held()).hasSize(1);
    assertThat(run(1, "restore", file).out())
        .containsSubsequence(
            "wide", "failed: at most 8Gbps fits", "kept", "other values", "ours", "created");
    assertThat(held())
        .containsExactly(spec("kept", "3Gbps", 50, false), spec("ours", "1Gbps", 9, true));
  }
}
