package rioja.records;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Bounds the texts of events and alarms, which cannot be refused. */
final class Clip {
  private static final int NAME_LENGTH = 200;
  private static final int MESSAGE_LENGTH = 1000;

  private Clip() {}

  static String name(String text) {
    return to(NAME_LENGTH, text);
  }

  static String message(String text) {
    return to(MESSAGE_LENGTH, text);
  }

  /** Passes through UTF-8, so that half a surrogate pair reads back as it was written. */
  private static String to(int length, String text) {
    String clipped = text.length() <= length ? text : text.substring(0, length - 1) + "…";
    return new String(clipped.getBytes(UTF_8), UTF_8);
  }
}
