package rioja.cli.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import rioja.cli.Main;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.http.StubbedBoard;

/** Runs the command, the client and the API against {@link FakeNetworks}. */
abstract class AtAStubbedBoard {
  static final String CREATE = "network create video --members c0/ep0,c0/ep1 --bandwidth 2Gbps";

  final FakeNetworks networks = new FakeNetworks();
  @TempDir Path folder;
  StubbedBoard board;
  String token = StubbedBoard.ROOT_TOKEN;

  record Printed(String out, String err) {}

  @BeforeEach
  void start() throws Exception {
    board = new StubbedBoard(folder, networks);
  }

  @AfterEach
  void stop() throws Exception {
    board.close();
  }

  /** The line is split at its spaces, and the arguments after it are passed whole. */
  Printed run(int status, String line, Object... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Map<String, String> environment =
        Map.of(
            "RIOJA_HOME",
            folder.toString(),
            "RIOJA_API",
            board.address().toString(),
            "RIOJA_TOKEN",
            token);
    List<String> arguments =
        Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(String::valueOf)).toList();
    assertThat(Main.run(arguments, environment, out, err)).as("%s%s", out, err).isEqualTo(status);
    return new Printed(out.toString(UTF_8), err.toString(UTF_8));
  }

  static NetworkSpec spec(String name, String bandwidth, int priority, boolean isolated) {
    List<DeviceName> members = List.of(new DeviceName("c0/ep0"), new DeviceName("c0/ep1"));
    return new NetworkSpec(
        new NetworkName(name), members, Bandwidth.parse(bandwidth), priority, isolated);
  }

  List<NetworkSpec> held() {
    return networks.held.values().stream().map(network -> network.spec()).toList();
  }
}
