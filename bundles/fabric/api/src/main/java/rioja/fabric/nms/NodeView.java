package rioja.fabric.nms;

import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.site.Device;

/**
 * An endpoint's position.
 *
 * @param attachment the switch port that leads to it
 * @param identity what its identity register held, if it was read
 */
public record NodeView(
    DeviceName name,
    DeviceId id,
    String label,
    Device.Kind kind,
    DeviceState state,
    @Nullable PortRef attachment,
    @Nullable Identity identity) {}
