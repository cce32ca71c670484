package rioja.overlay;

import rioja.fabric.PortRef;
import rioja.fabric.site.Site;

/**
 * One end of a fibre between two regions.
 *
 * @param leadsAbove whether it leads to an earlier region
 */
public record Gateway(
    PortRef port, PortRef peer, Site.Region region, Site.Region beyond, boolean leadsAbove) {}
