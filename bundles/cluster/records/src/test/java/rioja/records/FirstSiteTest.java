package rioja.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstSiteTest {
  private static final long START = 12345;
  private static final long DUE = START + FirstSite.GRACE.toNanos();

  private final List<String> applied = new ArrayList<>();
  @TempDir private Path folder;

  @Test
  void itLeavesAPrimaryTimeToPutBackTheSiteInService() throws IOException {
    FirstSite first = in(Files.writeString(folder.resolve("site.yaml"), "flashed"));

    first.offer(START);
    first.offer(DUE - 1);
    assertThat(applied).isEmpty();

    assertThat(first.offer(DUE)).isEmpty();
    assertThat(applied).containsExactly("site.yaml: flashed");
  }

  @Test
  void aMissingFileRaisesAnAlarm() {
    FirstSite first = in(folder.resolve("gone.yaml"));

    first.offer(START);

    assertThat(first.offer(DUE).orElseThrow().kind()).isEqualTo("site-unusable");
  }

  private FirstSite in(Path file) {
    return new FirstSite(file, (name, text) -> applied.add(name + ": " + text));
  }
}
