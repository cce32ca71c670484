package rioja.driver.cps;

import java.util.List;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.driver.ErrorBlock;
import rioja.fabric.driver.PortEvents;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.RegisterMap;

/**
 * Link events on a CPS switch, which predates the standard hot-swap bits. A link that comes up is a
 * vendor event. One that goes down is made into a failed port: losing the signal counts as an
 * error, and one error is enough.
 */
record CpsEvents(Registers registers, IdSize idSize) implements PortEvents {
  private static final RegisterMap MAP = RegisterMap.USUAL_MAP_I;
  private static final ErrorBlock ERRORS = new ErrorBlock(MAP.errors().orElseThrow());

  /** 10 ms in ticks of 1.6 µs. */
  private static final int TIME_TO_LIVE = 6250;

  private static final int DEVICE_CONTROL = 0xF2_000C;
  private static final int RESET_PORT_ONLY = 0x1;
  private static final int PORT_WRITE_CONTROL = 0xF2_0024;
  private static final int HIGHEST_PRIORITY = 0xE000;

  private static final int PORT_OPERATIONS = 0xF4_0004;
  private static final int SEND_PORT_WRITES = 0x0800_0000;
  private static final int PORT_CONTROL = 0x5C;
  private static final int STOP_AND_DROP_WHEN_FAILED = 0xC;
  private static final int FAIL_AT_FIRST_ERROR = 0x0100_0000;

  private static final int VENDOR_DETECT = 0xF4_0008;
  private static final int ALL_LANES_DETECT = 0xFF_FF0C;

  private static final int ANY_VENDOR_EVENT = 0x8000_0000;
  private static final int THRESHOLD_REACHED = 0x8000_0000;
  private static final int LINK_CAME_UP = 0x20;
  private static final int ALIGNMENT_LOST = 0x4;
  private static final int SYNC_OR_READY_LOST = 0x3;

  private static final Broadcast COUNT_LANE_EVENTS = new Broadcast(0xFF_FF10, 0xFF_8010);
  private static final Broadcast COUNT_VENDOR_EVENTS = new Broadcast(0xF4_FF0C, 0xF4_000C);
  private static final Broadcast COUNT_PORT_EVENTS = new Broadcast(0xFF_FF44, ERRORS.enable(0));
  private static final Broadcast REPORT_VENDOR_EVENTS = new Broadcast(0x3_FF0C, 0x3_104C);
  private static final Broadcast REPORT_PORT_EVENTS = new Broadcast(0x3_FF04, 0x3_1044);

  @Override
  public List<Setting> deviceSettings() {
    return List.of(
        ERRORS.timeToLive(TIME_TO_LIVE),
        Setting.linkTimeout(MAP),
        Setting.bits(DEVICE_CONTROL, RESET_PORT_ONLY, RESET_PORT_ONLY),
        Setting.whole(PORT_WRITE_CONTROL, HIGHEST_PRIORITY),
        COUNT_LANE_EVENTS.of(SYNC_OR_READY_LOST),
        COUNT_VENDOR_EVENTS.of(ALIGNMENT_LOST),
        COUNT_PORT_EVENTS.of(ANY_VENDOR_EVENT),
        REPORT_VENDOR_EVENTS.of(THRESHOLD_REACHED | LINK_CAME_UP),
        REPORT_PORT_EVENTS.of(ANY_VENDOR_EVENT));
  }

  @Override
  public List<Setting> portSettings(int port) {
    int control = MAP.portRegister(port, PORT_CONTROL);
    return List.of(
        Setting.whole(ERRORS.thresholds(port), FAIL_AT_FIRST_ERROR),
        Setting.bits(control, STOP_AND_DROP_WHEN_FAILED, STOP_AND_DROP_WHEN_FAILED),
        // Its other fields time the link's training, and belong to the board's designer.
        Setting.bits(PORT_OPERATIONS + 0x100 * port, SEND_PORT_WRITES, SEND_PORT_WRITES));
  }

  @Override
  public List<Setting> reportTo(DeviceId target, int exitPort) {
    return List.of(ERRORS.portWriteTarget(target, idSize));
  }

  @Override
  public void rearm(int port) {
    // Which lanes are this port's depends on the board, and nothing reads what the others latched.
    registers.write(ALL_LANES_DETECT, 0);
    registers.write(ERRORS.rate(port), 0);
    registers.write(VENDOR_DETECT + 0x100 * port, 0);
    registers.write(ERRORS.detect(port), 0);
  }

  /** A register of all ports or lanes at once. The first one's copy answers for them in audits. */
  private record Broadcast(int all, int first) {
    Setting of(int value) {
      return Setting.broadcast(all, value, List.of(first));
    }
  }
}
