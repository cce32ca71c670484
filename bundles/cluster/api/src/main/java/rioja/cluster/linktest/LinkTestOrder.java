package rioja.cluster.linktest;

import rioja.fabric.mport.DirectIo;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * What to send, and between which boards.
 *
 * @param bytes in each transfer
 * @param seed of the first transfer's pattern; each later one takes the next number
 */
public record LinkTestOrder(BoardName from, BoardName to, int bytes, int transfers, long seed) {
  /** A shorter pattern could match by chance. */
  public static final int LEAST_BYTES = 8;

  public static final int MOST_BYTES = DirectIo.MAX_BYTES;
  public static final int MOST_TRANSFERS = 64;
  public static final long HIGHEST_SEED = Integer.MAX_VALUE;

  public static final int USUAL_BYTES = 1024 * 1024;
  public static final int USUAL_TRANSFERS = 4;

  public LinkTestOrder {
    if (from.equals(to)) {
      throw new RefusedException(Reason.BAD_INPUT, "a link test needs two different boards");
    }
    require("the size in bytes", bytes, LEAST_BYTES, MOST_BYTES);
    require("the number of transfers", transfers, 1, MOST_TRANSFERS);
    require("the seed", seed, 0, HIGHEST_SEED);
  }

  private static void require(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw new RefusedException(
          Reason.BAD_INPUT, "%s must be from %d to %d, not %d".formatted(what, least, most, value));
    }
  }
}
