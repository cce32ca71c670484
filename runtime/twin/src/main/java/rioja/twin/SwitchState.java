package rioja.twin;

/**
 * A switch's registers at one moment.
 *
 * @param lock 0xFFFF while it is free
 * @param portWriteTarget the ID to which it reports
 */
public record SwitchState(int tag, int lock, int portWriteTarget) {
  static SwitchState of(Switch chip) {
    return new SwitchState(
        chip.stored(Device.COMPONENT_TAG), chip.stored(Device.HOST_LOCK), chip.portWriteTarget());
  }
}
