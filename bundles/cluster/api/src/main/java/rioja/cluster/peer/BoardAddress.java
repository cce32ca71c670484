package rioja.cluster.peer;

import java.util.Objects;
import rioja.platform.BoardName;

/**
 * Where a board takes calls.
 *
 * @param address its transport's {@code host:port}
 */
public record BoardAddress(BoardName board, String address) {
  public BoardAddress {
    Objects.requireNonNull(board);
    Objects.requireNonNull(address);
  }

  @Override
  public String toString() {
    return board + " at " + address;
  }
}
