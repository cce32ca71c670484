package rioja.transport;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and a TCP port. An IPv6 host stands in brackets. */
record Address(String host, int port) {
  private static final Pattern FORM = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Address parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF) {
      throw new IllegalArgumentException("'" + text + "' is not an address such as ctl0:7500");
    }
    return new Address(parts.group(1), Integer.parseInt(parts.group(2)));
  }

  InetSocketAddress resolve() {
    return new InetSocketAddress(host, port);
  }

  @JsonValue
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
