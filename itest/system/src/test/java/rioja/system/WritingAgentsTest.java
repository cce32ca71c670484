package rioja.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.Lab;
import rioja.lab.Release;

/** Does what docs/writing-agents.md says, word for word. */
class WritingAgentsTest {
  private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  @TempDir Path home;
  @TempDir Path folder;

  @AfterEach
  void endTheLab() {
    Lab.down(home);
  }

  @Test
  @Tag("long")
  @Timeout(600)
  void thePagesCommandsBuildPublishAndRunAnAgent() throws IOException, InterruptedException {
    Path output = folder.resolve("output");
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-ec", blocks("sh"))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    shell.environment().putAll(environment());

    int status = shell.start().waitFor();

    String printed = Files.readString(output);
    assertThat(status).as(printed).isZero();
    assertThat(printed).containsIgnoringWhitespaces(blocks("json"));
  }

  @Test
  void thePageQuotesTheExampleAsItIs() throws IOException {
    Path source =
        CHECKOUT.resolve("bundles/grid/agent-search/src/main/java/rioja/agent/search/Search.java");

    assertThat(blocks("java")).isNotBlank();
    assertThat(source).content().containsIgnoringWhitespaces(blocks("java"));
  }

  private Map<String, String> environment() {
    Path release = Release.locate().directory();
    String path =
        String.join(
            File.pathSeparator,
            release.resolve("bin").toString(),
            Path.of(System.getProperty("java.home"), "bin").toString(),
            System.getenv("PATH"));
    return Map.of(
        "CHECKOUT", CHECKOUT.toString(),
        "RELEASE", release.toString(),
        "RIOJA_HOME", home.toString(),
        "PATH", path);
  }

  private static String blocks(String language) throws IOException {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(CHECKOUT.resolve("docs/writing-agents.md")))
        .results()
        .map(block -> block.group(1))
        .collect(joining());
  }
}
