package rioja.networks.book;

import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;

/**
 * The packets from one member to another, on their way through this region.
 *
 * @param entry the port at which they come in from another region, or null if they start here
 */
public record Flow(DeviceName from, DeviceName to, @Nullable PortRef entry) {}
