package rioja.lab.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;
import rioja.lab.host.Ports;

@Timeout(300)
class BoardProcessTest {
  private static final String LISTENING = "0A";

  @TempDir private Path directory;

  @Test
  void aBoardListensOnLoopbackCopiesNoBundleAndStopsCleanlyOnSigterm() throws Exception {
    try (Ports ports = new Ports()) {
      int port = ports.tcp();
      Path file =
          Files.writeString(
              directory.resolve("board.json"),
              """
              {"format": 1, "features": ["nms"], "settings": {
                "rioja.board": {"name": "c0/ctl0", "data": "%s"},
                "rioja.store": {"endpoints": ["http://127.0.0.1:%d"]},
                "rioja.http": {"listen": "127.0.0.1:%d"}}}
              """
                  .formatted(directory.resolve("data"), ports.tcp(), port));
      List<String> command = List.of(Release.locate().board().toString(), file.toString());
      try (Child board = new Child("w0", command, directory.resolve("log"))) {
        board.start();
        board.await(() -> Loopback.probe(port, "/").isPresent());
        board.await(() -> board.hasSaid("started with [base, nms]"));

        assertThat(listeners(port)).isNotEmpty().allMatch(at -> at.contains("0100007F:"));
        try (Stream<Path> files = Files.walk(directory)) {
          assertThat(files).noneMatch(path -> path.endsWith("bundle.jar"));
        }

        Home.signal("TERM", board.pid().orElseThrow());

        Patience.await("the board to stop", () -> board.state() == Child.State.DEAD);
        assertThat(Files.readString(board.log())).endsWith("stopped\n").doesNotContain("ERROR");
      }
    }
  }

  @Test
  void withoutCredentialsABoardRefusesToListenBeyondLoopback() throws Exception {
    try (Ports ports = new Ports()) {
      Path file =
          Files.writeString(
              directory.resolve("board.json"),
"""
{"format": 1, "features": ["nms"], "settings": {
  "rioja.board": {"name": "c0/ctl0", "data": "%s"},
  "rioja.store": {"endpoints": ["http://127.0.0.1:%d"]},
  "rioja.http": {"listen": "board.invalid:8443"}}}
"""
                  .formatted(directory.resolve("data"), ports.tcp()));
      Process board =
          new ProcessBuilder(Release.locate().board().toString(), file.toString()).start();

      assertThat(board.errorReader().lines())
          .last()
          .asString()
          .contains("to listen on board.invalid:8443, set credentials");
      assertThat(board.waitFor()).isEqualTo(1);
    }
  }

  @Test
  void aWrongFileIsBadInput() throws Exception {
    Path file = Files.writeString(directory.resolve("board.json"), "{\n\"format\": 1,,\n}");

    Process board =
        new ProcessBuilder(Release.locate().board().toString(), file.toString()).start();

    assertThat(board.errorReader().lines()).singleElement().asString().startsWith(file + ":2: ");
    assertThat(board.waitFor()).isEqualTo(2);
  }

  /** The addresses on which a port is listened to, as the kernel spells them. */
  private static List<String> listeners(int port) throws IOException {
    List<String> sockets = new ArrayList<>();
    try (var tables = Files.newDirectoryStream(Path.of("/proc/net"), "tcp{,6}")) {
      for (Path table : tables) {
        sockets.addAll(Files.readAllLines(table));
      }
    }
    return sockets.stream()
        .map(line -> line.strip().split(" +"))
        .filter(
            fields -> fields[1].endsWith(":%04X".formatted(port)) && fields[3].equals(LISTENING))
        .map(fields -> fields[1])
        .toList();
  }
}
