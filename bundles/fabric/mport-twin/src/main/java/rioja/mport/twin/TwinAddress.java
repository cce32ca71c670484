package rioja.mport.twin;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.fabric.mport.MportUnavailableException;

/** Where the twin listens, and which of its controllers this board is. */
record TwinAddress(String host, int port, String endpoint) {
  private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):([0-9]{1,5})");

  static TwinAddress of(String address, String endpoint) {
    Matcher parts = HOST_AND_PORT.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF || endpoint.isEmpty()) {
      throw new IllegalArgumentException(
          "rioja.mport.twin needs an address such as 127.0.0.1:7000 and an endpoint such as c0/ctl0, not '%s' and '%s'"
              .formatted(address, endpoint));
    }
    return new TwinAddress(parts.group(1), Integer.parseInt(parts.group(2)), endpoint);
  }

  InetSocketAddress socket() {
    return new InetSocketAddress(host, port);
  }

  MportUnavailableException pulled() {
    return new MportUnavailableException(
        "%1$s is pulled: put it back with 'rioja lab insert %1$s'".formatted(endpoint));
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
