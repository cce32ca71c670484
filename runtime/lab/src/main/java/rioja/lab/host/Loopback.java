package rioja.lab.host;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.OptionalInt;

/** Addresses on 127.0.0.1, the only interface that a lab uses. */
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

  /** The status with which a GET is answered, or nothing if it is not. */
  public static OptionalInt probe(int port, String path) {
    try {
      var connection =
          (HttpURLConnection) url(port).resolve(path).toURL().openConnection(Proxy.NO_PROXY);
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
