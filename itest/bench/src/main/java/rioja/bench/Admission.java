package rioja.bench;

import java.util.Map;
import rioja.fabric.network.NetworkSpec;
import rioja.overlay.Cell;

/** A way to place networks on a region, one after another. None is ever moved or deleted. */
interface Admission {
  /** Places a network whole, or leaves all as it was and says no. */
  boolean admit(NetworkSpec network);

  /** The exits of the entries that the admitted networks hold. */
  Map<Cell, Integer> entries();
}
