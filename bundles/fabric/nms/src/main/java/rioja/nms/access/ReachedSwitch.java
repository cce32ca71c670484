package rioja.nms.access;

import rioja.fabric.DeviceName;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.site.Device;

/**
 * A switch that was identified, and the way to it.
 *
 * @param tag what its component tag holds
 * @param entryPort the port through which that way comes in
 */
public record ReachedSwitch(
    Device.Switch spec,
    SwitchFacts facts,
    int features,
    SwitchDriver driver,
    int tag,
    Way way,
    int entryPort) {
  public DeviceName name() {
    return spec.name();
  }

  public Way beyond(int port) {
    return new Way(this, port);
  }
}
