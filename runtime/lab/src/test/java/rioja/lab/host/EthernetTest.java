package rioja.lab.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class EthernetTest {
  private static final int SILENCE_MILLIS = 200;

  @AutoClose private final Ethernet ethernet = new Ethernet();

  @ParameterizedTest
  @ValueSource(strings = {"client", "server"})
  void aConnectionStallsWhileEitherEndIsIsolatedAndThenDelivers(String station) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, Loopback.address(0).getAddress())) {
      int port = ethernet.connect("client", new Ethernet.Service("server", server.getLocalPort()));
      try (Socket client = new Socket(Loopback.HOST, port);
          Socket served = server.accept()) {
        ethernet.isolate(station);
        client.getOutputStream().write(7);

        served.setSoTimeout(SILENCE_MILLIS);
        assertThatThrownBy(served.getInputStream()::read)
            .isInstanceOf(SocketTimeoutException.class);
        try (Socket late = new Socket(Loopback.HOST, port)) {
          assertThat(late.getInputStream().read()).isEqualTo(-1);
        }

        ethernet.rejoin(station);
        served.setSoTimeout(0);
        assertThat(served.getInputStream().read()).isEqualTo(7);
      }
    }
  }

  @Test
  void anIsolatedRegionLosesOnlyTheOtherRegions() {
    ethernet.place("a0", "a");
    ethernet.place("a1", "a");
    ethernet.place("b0", "b");
    ethernet.place("c0", "c");

    ethernet.isolateRegion("a");

    assertThat(ethernet.joins(List.of("a0", "b0"))).isFalse();
    assertThat(ethernet.joins(List.of("c0", "a1"))).isFalse();
    assertThat(ethernet.joins(List.of("a0", "a1"))).isTrue();
    assertThat(ethernet.joins(List.of("b0", "c0"))).isTrue();
    assertThat(ethernet.joins(List.of("a0"))).as("with the operator").isTrue();

    ethernet.rejoinRegion("a");

    assertThat(ethernet.joins(List.of("a0", "b0"))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  void datagramsAreLostWhileEitherEndIsIsolated(String station) throws IOException {
    try (DatagramSocket a = new DatagramSocket(Loopback.address(0));
        DatagramSocket b = new DatagramSocket(Loopback.address(0))) {
      Ethernet.Crossing crossing =
          ethernet.cross(
              new Ethernet.Service("a", a.getLocalPort()),
              new Ethernet.Service("b", b.getLocalPort()));
      var sent = new DatagramPacket(new byte[1], 1, Loopback.address(crossing.fromFirst()));
      var heard = new DatagramPacket(new byte[1], 1);

      ethernet.isolate(station);
      a.send(sent);
      b.setSoTimeout(SILENCE_MILLIS);
      assertThatThrownBy(() -> b.receive(heard)).isInstanceOf(SocketTimeoutException.class);

      ethernet.rejoin(station);
      a.send(sent);
      b.setSoTimeout(0);
      b.receive(heard);
      assertThat(heard.getPort()).isEqualTo(crossing.fromSecond());
    }
  }
}
