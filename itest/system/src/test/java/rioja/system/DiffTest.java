package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class DiffTest extends InTheLab {
  @Test
  void aPulledBoardDiffersFromTheSiteAndFromASavedTopologyUntilItIsBack() throws IOException {
    Path saved = Files.writeString(folder.resolve("saved.json"), rioja.ok("topology"));
    Path site = save(Sites.USUAL);

    after("lab pull c0/s3");

    for (Path expected : List.of(saved, site)) {
      assertThat(rioja.run("diff", expected).exits(1).out().lines().skip(1))
          .hasSize(2)
          .allMatch(line -> line.startsWith("missing") && line.contains("c0/s3/ep0"));
    }
    assertThat(rioja.ok("topology --format svg")).contains("c0/s3/ep0: absent");

    after("lab insert c0/s3");

    rioja.ok("diff", saved);
    rioja.ok("diff", site);
  }
}
