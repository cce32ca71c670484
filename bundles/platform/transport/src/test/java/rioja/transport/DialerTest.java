package rioja.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import rioja.platform.BoardName;

class DialerTest {
  private static final Duration AMPLE = Duration.ofSeconds(60);
  private static final Dialer.Callee FAR = new Dialer.Callee(new BoardName("w0"), Optional.empty());

  @Test
  void aBoardThatIsListedAnewGetsANewConnectionAndEarlierCallsGoOn() throws Exception {
    try (Threads threads = new Threads();
        ServerSocket mute = new ServerSocket(0, 2, InetAddress.getByName("127.0.0.1"));
        Dialer dialer = new Dialer(SSLContext.getDefault(), new Address("127.0.0.1", 0), threads)) {
      // Less than the limit of a handshake, whose end would also bring a new connection.
      mute.setSoTimeout(8000);
      Address address = new Address("127.0.0.1", mute.getLocalPort());
      CompletableFuture<byte[]> earlier =
          dialer.send(FAR, new Directory.Presence(address, 1), "greet/1", new byte[0], AMPLE);

      try (Socket first = mute.accept()) {
        dialer.send(FAR, new Directory.Presence(address, 2), "greet/1", new byte[0], AMPLE);

        try (Socket second = mute.accept()) {
          assertThat(second.getPort()).isNotEqualTo(first.getPort());
          assertThat(earlier).isNotDone();
        }
      }
    }
  }
}
