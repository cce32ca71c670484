package rioja.overlay;

import rioja.fabric.PortRef;
import rioja.fabric.site.Site;

/** One end of a fibre between two regions. */
public record Gateway(PortRef port, PortRef peer, Site.Region region, Site.Region beyond) {
  /** Whether it leads to an earlier region. */
  public boolean leadsAbove() {
    return beyond.precedes(region);
  }
}
