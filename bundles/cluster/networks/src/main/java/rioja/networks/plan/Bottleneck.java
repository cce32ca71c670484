package rioja.networks.plan;

import java.util.Comparator;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkSpec;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * The link that limits a set of paths.
 *
 * @param streams how many times the network's bandwidth it must carry
 */
public record Bottleneck(PortRef from, PortRef to, Bandwidth total, Bandwidth free, int streams) {
  public static final Comparator<Bottleneck> NARROWEST_FIRST =
      Comparator.comparingLong(Bottleneck::ceiling);

  /** The most bits a second that a network on these paths can have. */
  public long ceiling() {
    return free.bitsPerSecond() / streams;
  }

  public RefusedException refuse(NetworkSpec spec) {
    String most =
        ceiling() == 0
            ? "Nothing would fit"
            : "At most "
                + new Bandwidth(
                    ceiling() < 1_000_000 ? ceiling() : ceiling() / 1_000_000 * 1_000_000)
                + " would fit";
    return new RefusedException(
        Reason.CONFLICT,
        "%s does not fit at %s: the link from %s to %s has %s of its %s free%s. %s"
            .formatted(
                spec.name(),
                spec.bandwidth(),
                from,
                to,
                free,
                total,
                streams == 1 ? "" : ", and must carry it " + streams + " times",
                most));
  }
}
