package rioja.fabric.region;

import java.util.List;
import rioja.fabric.PortRef;

/**
 * The bounds within which a chassis routes by itself. The transits of all charters form no cycle,
 * so no repair within them can deadlock the region.
 *
 * @param version rises with each charter of a chassis; 0 for one that no CNMS gave
 * @param fibres the bridge ports that may carry data
 * @param transits the only dependencies that its routes may make between those
 */
public record Charter(
    long version, List<PortRef> fibres, List<Transit> transits, List<Crossing> crossings) {
  /** A chassis on its own. */
  public static final Charter NONE = new Charter(0, List.of(), List.of(), List.of());

  public Charter {
    fibres = List.copyOf(fibres);
    transits = List.copyOf(transits);
    crossings = List.copyOf(crossings);
  }
}
