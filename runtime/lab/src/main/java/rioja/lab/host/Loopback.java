package rioja.lab.host;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.OptionalInt;
import rioja.client.Https;

/** Addresses on loopback, the only interface that a lab uses. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";

  private static final int PROBE_MILLIS = 2000;

  private Loopback() {}

  public static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  public static String hostAndPort(int port) {
    return HOST + ":" + port;
  }

  public static URI url(int port) {
    return URI.create("http://" + hostAndPort(port));
  }

  public static URI secureUrl(int port) {
    return URI.create("https://" + hostAndPort(port));
  }

  public static OptionalInt probe(int port, String path) {
    return probe(url(port).resolve(path), Https.NONE);
  }

  /** The status with which a GET is answered, or nothing if it is not. */
  public static OptionalInt probe(URI address, Https https) {
    try {
      HttpURLConnection connection = https.open(address);
      connection.setConnectTimeout(PROBE_MILLIS);
      connection.setReadTimeout(PROBE_MILLIS);
      try {
        return OptionalInt.of(connection.getResponseCode());
      } finally {
        connection.disconnect();
      }
    } catch (IOException unanswered) {
      return OptionalInt.empty();
    }
  }

  public static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
