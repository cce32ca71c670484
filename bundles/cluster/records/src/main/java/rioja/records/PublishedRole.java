package rioja.records;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.RoleState;
import rioja.platform.BoardName;

/** The role that the election last published. It lapses if the election stops and stays away. */
final class PublishedRole {
  private @Nullable RoleState role;
  private OptionalLong lapsesAtNanos = OptionalLong.empty();
  private boolean lapsed;

  synchronized @Nullable RoleState get() {
    return role;
  }

  synchronized void set(RoleState next) {
    role = next;
    lapsesAtNanos = OptionalLong.empty();
    lapsed = false;
  }

  synchronized void withdraw(Duration grace, long nowNanos) {
    lapsesAtNanos = OptionalLong.of(nowNanos + grace.toNanos());
  }

  /** Returns whether the role lapsed just now. */
  synchronized boolean lapseIfDue(long nowNanos) {
    if (lapsesAtNanos.isEmpty() || nowNanos - lapsesAtNanos.getAsLong() < 0) {
      return false;
    }
    role = null;
    lapsesAtNanos = OptionalLong.empty();
    lapsed = true;
    return true;
  }

  synchronized boolean lapsed() {
    return lapsed;
  }

  Optional<Alarm> alarm(BoardName board) {
    String advice =
        "the election has stopped on %s, so it is neither primary nor standby; see its log, and"
            + " restart the rioja.role bundle or the board";
    return lapsed()
        ? Optional.of(new Alarm("role-stopped", board.text(), advice.formatted(board)))
        : Optional.empty();
  }
}
