package rioja.cluster.region;

import java.util.Objects;
import rioja.platform.BoardName;

/**
 * A board that stands ready to manage the region.
 *
 * @param rank the {@code n} of its key {@code /CNMS/<n>}
 * @param address the URL of its API
 */
public record CnmsInstance(long rank, BoardName board, String address) {
  /** Under this prefix each live instance stores itself, by its rank. */
  public static final String RECORDS = "/rioja/cnms/instances/";

  public CnmsInstance {
    Objects.requireNonNull(board);
    Objects.requireNonNull(address);
  }
}
