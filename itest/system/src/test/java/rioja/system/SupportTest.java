package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import rioja.cluster.access.NewToken;
import rioja.packaging.Archives;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;

/** The commands for a board's own console, on a board of the lab. */
class SupportTest extends InTheLab {
  @Test
  void theDoctorFindsAWorkingBoardWell() {
    assertThat(rioja.ok("doctor --board-file", lab.boardFile(primary)))
        .contains("is healthy")
        .doesNotContain("FAIL");
  }

  @Test
  void aSupportBundleHasStateAndLogsButNoSecret() throws IOException {
    Path zip = folder.resolve("support.zip");
    Path credentials = lab.files().credentials(new BoardName(primary));
    String token = lab.files().token();
    Files.writeString(lab.files().hubLog(), "pasted " + token + "\n", StandardOpenOption.APPEND);

    rioja.ok("--region r0 support-bundle --board-file", lab.boardFile(primary), zip);

    Map<String, String> texts = new HashMap<>();
    Archives.read(zip).forEach((name, content) -> texts.put(name, new String(content, UTF_8)));
    assertThat(texts).containsKeys("board/site.json", "lab/boards/" + primary + "/board.log");
    assertThat(texts.get("region/nodes.json")).contains(standby);
    assertThat(texts.get("board/doctor.json")).startsWith("{\"ok\":true");
    assertThat(texts.get("lab/twin.log")).contains("pasted");
    assertThat(String.join("\n", texts.values()))
        .doesNotContain(
            token,
            NewToken.hash(token),
            "PRIVATE KEY",
            Files.readString(credentials.resolve(Credentials.HEARTBEAT_KEY)).strip(),
            "Unmatched argument");
    rioja.run("support-bundle", zip).exits(2);
  }
}
