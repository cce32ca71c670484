package rioja.twin;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a {@link Link} ends. */
public sealed interface End {
  /** A port of a device, written {@code c0/sw0:3}. */
  record Pin(String device, int port) implements End {
    private static final Pattern SPELLING = Pattern.compile("(.+):([0-9]{1,3})");

    public static Pin parse(String text) {
      Matcher parts = SPELLING.matcher(text);
      if (!parts.matches()) {
        throw new IllegalArgumentException("'" + text + "' does not name a port, such as c0/sw0:3");
      }
      return new Pin(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
      return device + ":" + port;
    }
  }

  /** A connector of a slot. The board that is fitted decides which port is behind it. */
  record Connector(String slot, String name) implements End {}
}
