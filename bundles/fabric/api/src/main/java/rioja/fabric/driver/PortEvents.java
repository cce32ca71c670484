package rioja.fabric.driver;

import java.util.List;
import rioja.fabric.DeviceId;

/** How a switch is made to report links that come and go. */
public interface PortEvents {
  /** Settings for the whole chip that its ports' events need. They are applied first. */
  List<Setting> deviceSettings();

  /** Settings that make one port send a port-write when its link comes up or goes down. */
  List<Setting> portSettings(int port);

  /** Settings that send port-writes to {@code target}, whose route leaves by {@code exitPort}. */
  List<Setting> reportTo(DeviceId target, int exitPort);

  /**
   * Clears a port's vendor and error-management status, so that its next event is reported. The
   * caller then clears the pending bit and reads the port again.
   */
  void rearm(int port);
}
