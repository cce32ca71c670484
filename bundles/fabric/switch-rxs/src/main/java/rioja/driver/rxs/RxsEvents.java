package rioja.driver.rxs;

import java.util.List;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.driver.ErrorBlock;
import rioja.fabric.driver.PortEvents;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.RegisterMap;

/**
 * Link events on an RXS switch: the standard hot-swap events, and the vendor's gate behind them.
 */
record RxsEvents(Registers registers, IdSize idSize) implements PortEvents {
  private static final RegisterMap MAP = RegisterMap.USUAL_MAP_II;
  private static final ErrorBlock ERRORS = new ErrorBlock(MAP.errors().orElseThrow());

  /** 10 ms in ticks of 1.5 µs, which the chip counts in fours. */
  private static final int TIME_TO_LIVE = 6664;

  private static final int PORT_WRITE_EXITS = 0x4_0208;

  private static final int VENDOR_CONTROL = 0x1_0100;
  private static final int RESETS_DEVICE = 0x10_0000;
  private static final int RESETS_PORT = 0x20_0000;
  private static final int VENDOR_STATUS = 0x1_0110;
  private static final int VENDOR_REPORTS = 0x1_0118;

  @Override
  public List<Setting> deviceSettings() {
    return List.of(
        ERRORS.timeToLive(TIME_TO_LIVE), Setting.linkTimeout(MAP), ERRORS.portWritesAllowed());
  }

  @Override
  public List<Setting> portSettings(int port) {
    return List.of(
        Setting.bits(vendor(port, VENDOR_CONTROL), RESETS_DEVICE | RESETS_PORT, RESETS_PORT),
        Setting.whole(ERRORS.enable(port), ErrorBlock.LINK_CHANGES),
        Setting.whole(vendor(port, VENDOR_REPORTS), ErrorBlock.LINK_CHANGES));
  }

  @Override
  public List<Setting> reportTo(DeviceId target, int exitPort) {
    return List.of(
        ERRORS.portWriteTarget(target, idSize), Setting.whole(PORT_WRITE_EXITS, 1 << exitPort));
  }

  @Override
  public void rearm(int port) {
    // Here a written 1 clears, and in the standard register a 0.
    registers.write(vendor(port, VENDOR_STATUS), ErrorBlock.LINK_CHANGES);
    registers.write(ERRORS.detect(port), 0);
  }

  private static int vendor(int port, int offset) {
    return offset + 0x100 * port;
  }
}
