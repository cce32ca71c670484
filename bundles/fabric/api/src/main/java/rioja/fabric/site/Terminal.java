package rioja.fabric.site;

import rioja.fabric.PortRef;
import rioja.fabric.SlotName;

/** One end of a backplane trace. */
public sealed interface Terminal {
  /** A port of a device outside the slots. */
  record Pin(PortRef port) implements Terminal {}

  /** A connector of a slot. Which port is behind it depends on the board fitted. */
  record Connector(SlotName slot, String name) implements Terminal {}
}
