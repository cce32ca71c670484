package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The peer's scripts are no part of the project, so these print what they would. */
class OpenSmTest {
  @TempDir Path tools;

  @BeforeAll
  static void needPython() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(":"))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "python3"))));
  }

  @Test
  void aHandoverThatHangsIsLeftOutAndMadeUpFor() throws IOException {
    OpenSm peer =
        peerThatRuns(
            """
            import json, pathlib, sys
            tries = pathlib.Path(sys.argv[1]).with_name("tries")
            with tries.open("a") as file:
                file.write("x")
            n = tries.stat().st_size
            print(json.dumps({"error": "hung"} if n == 2 else {"up_s": n / 4, "entries_changed": n}))
            """);
    List<String> progress = new ArrayList<>();

    assertThat(peer.handovers(2, Duration.ZERO, progress::add))
        .containsExactly(new OpenSm.Handover(0.25, 1), new OpenSm.Handover(0.75, 3));
    assertThat(progress).contains("OpenSM did not complete: hung");
  }

  @Test
  void aPeerThatNeverCompletesIsGivenUpWithItsOwnWords() throws IOException {
    OpenSm peer = peerThatRuns("print('{\"error\": \"no ibsim\"}')");

    assertThatThrownBy(() -> peer.handovers(20, Duration.ZERO, line -> {}))
        .hasMessageContaining("no ibsim");
    assertThatThrownBy(() -> peer.startAndCut("c0/sw0:3")).hasMessageContaining("no ibsim");
  }

  @Test
  void aScriptThatCrashesIsQuoted() throws IOException {
    OpenSm peer = peerThatRuns("raise SystemExit('no numpy')");

    assertThatThrownBy(() -> peer.startAndCut("c0/sw0:3")).hasMessageContaining("no numpy");
  }

  @Test
  void aMissingFigureIsNotReadAsZero() throws IOException {
    OpenSm peer = peerThatRuns("print('{\"entries_changed\": 0}')");

    assertThatThrownBy(() -> peer.handovers(1, Duration.ZERO, line -> {}))
        .hasMessageContaining("up_s");
  }

  private OpenSm peerThatRuns(String script) throws IOException {
    Path folder = Files.createDirectory(tools.resolve("opensm"));
    Files.writeString(folder.resolve("opensm_peer.py"), script);
    Files.writeString(folder.resolve("opensm_handover.py"), script);
    return new OpenSm(tools, tools);
  }
}
