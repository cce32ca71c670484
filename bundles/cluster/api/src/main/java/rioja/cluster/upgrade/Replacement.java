package rioja.cluster.upgrade;

import java.util.List;
import rioja.platform.BoardName;

/**
 * How it stands with the board that bears a name now.
 *
 * @param detail a sentence on what it waits for, or else empty
 * @param revoked the serial numbers, in hex, of the certificates of its predecessors
 */
public record Replacement(BoardName board, State state, String detail, List<String> revoked) {
  /** Only a board that is in service takes a role. */
  public enum State {
    /** No board of that name answers. */
    ABSENT,
    /** It is a spare, but no replacement was asked for. */
    UNEXPECTED,
    CATCHING_UP,
    /** It cannot catch up without an operator. */
    STUCK,
    IN_SERVICE,
    /** It is the board that was replaced. */
    REVOKED
  }

  public Replacement {
    revoked = List.copyOf(revoked);
  }
}
