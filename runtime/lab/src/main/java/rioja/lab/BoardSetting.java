package rioja.lab;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.platform.RefusedException;

/** One key of one of Rioja's PIDs, set on every board of a lab. */
public record BoardSetting(String pid, String key, String value) {
  private static final Pattern SPELLING =
      Pattern.compile("(rioja(?:\\.\\w+)+)\\.(\\w+)=(.*)", Pattern.DOTALL);

  /** Reads {@code PID.key=value}. */
  public static BoardSetting parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "'" + text + "' is not a setting such as rioja.role.heartbeatMillis=50");
    }
    return new BoardSetting(parts.group(1), parts.group(2), parts.group(3));
  }
}
