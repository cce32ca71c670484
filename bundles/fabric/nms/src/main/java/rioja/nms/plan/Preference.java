package rioja.nms.plan;

import java.util.OptionalInt;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/** Routes to other chassis that a plan takes over wherever they work and are safe. */
public interface Preference {
  OptionalInt exit(PortRef ingress, ChassisName to);
}
