package rioja.site;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/**
 * A chassis to add to a site.
 *
 * @param number as a site file spells it, or null for the lowest that is free
 * @param ids its range of 8-bit IDs as a site file spells it, or null for the lowest that is free
 * @param region null for that of the first chassis to which it has a fibre, or else the first
 */
public record NewChassis(
    ChassisName name,
    String template,
    @Nullable String number,
    @Nullable String ids,
    List<Fibre> fibres,
    @Nullable String region) {
  /** One of its ends is in the new chassis. */
  public record Fibre(PortRef a, PortRef b) {}

  public NewChassis {
    fibres = List.copyOf(fibres);
  }
}
