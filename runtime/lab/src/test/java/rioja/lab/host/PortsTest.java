package rioja.lab.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class PortsTest {
  @Test
  void aLabThatMeetsAnothersNumbersLeavesThemUsable() throws IOException {
    try (Ports first = new Ports()) {
      int udp = first.udp();
      int tcp = first.tcp();
      try (Ports onUdp = new Ports(() -> udp);
          Ports onTcp = new Ports(() -> tcp)) {
        assertThatThrownBy(onUdp::tcp).isInstanceOf(LabException.class);
        assertThatThrownBy(onTcp::udp).isInstanceOf(LabException.class);

        try (var datagrams = new DatagramSocket(Loopback.address(udp));
            var listener = new ServerSocket(tcp, 1, Loopback.address(tcp).getAddress())) {
          assertThat(datagrams.isBound() && listener.isBound()).isTrue();
        }
      }
    }
  }
}
