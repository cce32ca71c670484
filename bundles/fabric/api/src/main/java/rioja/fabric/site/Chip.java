package rioja.fabric.site;

import org.jspecify.annotations.Nullable;
import rioja.fabric.Identity;
import rioja.fabric.TableShape;
import rioja.fabric.registers.RegisterMap;

/**
 * A type of switch chip.
 *
 * @param name as the vendor spells it, such as {@code CPS-1848}, or {@link #STANDARD}
 * @param identity what its identity register must hold; a standard switch may leave it open
 * @param shape what the site file is checked against; on a board, planners ask the driver
 * @param layout where its port registers lie, for mending a link through which it cannot be asked
 */
public record Chip(String name, @Nullable Identity identity, TableShape shape, RegisterMap layout) {
  /** Names any switch that has the standard route registers, or a driver of its own. */
  public static final String STANDARD = "standard";

  public boolean standard() {
    return name.equals(STANDARD);
  }
}
