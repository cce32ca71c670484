package rioja.fabric.nms;

import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;

/**
 * A switch's position.
 *
 * @param driver the name of the driver that manages it, if it is online
 */
public record SwitchView(
    DeviceName name, String label, String chip, DeviceState state, @Nullable String driver) {}
