package rioja.lab;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rioja.platform.RefusedException;

/**
 * One key of one of Rioja's PIDs.
 *
 * @param board the only board that gets it, or null for every board of the lab that has the PID
 */
public record BoardSetting(@Nullable String board, String pid, String key, String value) {
  private static final Pattern SPELLING =
      Pattern.compile("(?:([\\w/-]+):)?(rioja(?:\\.\\w+)+)\\.(\\w+)=(.*)", Pattern.DOTALL);
  private static final String AGENCY = "rioja.agency";
  private static final Set<String> BASE =
      Set.of("rioja.board", "rioja.store", "rioja.transport", "rioja.updater");

  /** Reads {@code PID.key=value} or {@code BOARD:PID.key=value}. */
  public static BoardSetting parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "'"
              + text
              + "' is not a setting such as rioja.role.heartbeatMillis=50 or w0:rioja.agency.percent=25");
    }
    return new BoardSetting(parts.group(1), parts.group(2), parts.group(3), parts.group(4));
  }

  public boolean concernsController(String name) {
    return board == null ? !pid.equals(AGENCY) : board.equals(name);
  }

  public boolean concernsWorker(String name) {
    return board == null ? pid.equals(AGENCY) || BASE.contains(pid) : board.equals(name);
  }
}
