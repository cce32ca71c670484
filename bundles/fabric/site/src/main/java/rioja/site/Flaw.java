package rioja.site;

import java.util.Locale;

/** Gives up on one entry of the file. {@link Faults#attempt} records it, and reading goes on. */
final class Flaw extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final String reason;

  Flaw(int line, String format, Object... values) {
    this.line = line;
    this.reason = String.format(Locale.ROOT, format, values);
  }

  int line() {
    return line;
  }

  String reason() {
    return reason;
  }
}
