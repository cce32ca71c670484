package rioja.fabric.driver;

import java.util.OptionalInt;

/** One switch, as a few small capabilities. */
public interface SwitchChip {
  RouteTable routes();

  PortEvents events();

  /**
   * The link-request command that resets only the port at which it arrives, once {@link
   * PortEvents#portSettings} and {@link PortEvents#deviceSettings} are in place. Empty where the
   * only reset is of the whole chip.
   */
  OptionalInt portResetCommand();

  static SwitchChip of(RouteTable routes, PortEvents events, OptionalInt portResetCommand) {
    record Parts(RouteTable routes, PortEvents events, OptionalInt portResetCommand)
        implements SwitchChip {}
    return new Parts(routes, events, portResetCommand);
  }
}
