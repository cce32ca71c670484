package rioja.twin;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How a CPS switch, which has no hot-swap events, makes reports from its vendor registers. */
final class CpsEvents {
  private static final int VENDOR_EVENT = 0x8000_0000;
  private static final int ERROR_RATE_EXCEEDED = 0x8000_0000;
  private static final int PORT_INITIALISED = 0x20;
  private static final int ALIGNMENT_LOST = 0x4;
  private static final int SYNC_OR_READY_LOST = 0x3;
  private static final int SEND_PORT_WRITES = 0x0800_0000;

  /** One register for each port, or for each lane, and the offset that writes to all of them. */
  private enum Bank {
    ERROR_DETECT(Switch.ERROR_DETECT, 0x40, 0xFF_FF40),
    ERROR_COUNTING(Switch.ERROR_ENABLE, 0x40, 0xFF_FF44),
    ERROR_REPORTING(0x3_1044, 0x40, 0x3_FF04),
    VENDOR_REPORTING(0x3_104C, 0x40, 0x3_FF0C),
    OPERATIONS(0xF4_0004, 0x100, 0xF4_FF04),
    VENDOR_DETECT(0xF4_0008, 0x100, 0xF4_FF08),
    VENDOR_COUNTING(0xF4_000C, 0x100, 0xF4_FF0C),
    LANE_REPORTING(0x3_8010, 0x100, 0x3_FF10),
    LANE_CONTROL(0xFF_8000, 0x100, 0xFF_FF00),
    LANE_DETECT(0xFF_800C, 0x100, 0xFF_FF0C),
    LANE_COUNTING(0xFF_8010, 0x100, 0xFF_FF10);

    private final int first;
    private final int stride;
    private final int all;

    Bank(int first, int stride, int all) {
      this.first = first;
      this.stride = stride;
      this.all = all;
    }

    int at(int index) {
      return first + stride * index;
    }
  }

  private static final List<Bank> BANKS = List.of(Bank.values());
  private static final Set<Bank> LANE_BANKS =
      EnumSet.range(Bank.LANE_REPORTING, Bank.LANE_COUNTING);

  private final Switch chip;

  CpsEvents(Switch chip) {
    this.chip = chip;
  }

  /** Carries out a write to all ports or lanes. Returns false if the offset is of another kind. */
  boolean broadcast(int offset, int value) {
    for (Bank bank : BANKS) {
      if (bank.all == offset) {
        int count = LANE_BANKS.contains(bank) ? chip.model.lanes() : chip.ports.length;
        for (int index = 0; index < count; index++) {
          chip.store(bank.at(index), value);
        }
        return true;
      }
    }
    return false;
  }

  void linkCameUp(Port port) {
    vendorEvent(port, PORT_INITIALISED);
  }

  /** A lost link is one counted error, so it is reported only if one error is enough to fail. */
  void linkWentDown(Port port) {
    int lane = port.number * chip.model.lanes() / chip.ports.length;
    chip.latch(Bank.LANE_DETECT.at(lane), SYNC_OR_READY_LOST);
    boolean counted = chip.has(Bank.LANE_COUNTING.at(lane), SYNC_OR_READY_LOST);
    if (port.training.lanes() > 1) {
      chip.latch(Bank.VENDOR_DETECT.at(port.number), ALIGNMENT_LOST);
      counted |= has(Bank.VENDOR_COUNTING, port, ALIGNMENT_LOST);
    }
    int failedThreshold = chip.stored(Switch.errorRegister(Switch.ERROR_THRESHOLDS, port)) >>> 24;
    if (counted && has(Bank.ERROR_COUNTING, port, VENDOR_EVENT) && failedThreshold == 1) {
      port.status |= Port.FAILED;
      vendorEvent(port, ERROR_RATE_EXCEEDED);
    }
  }

  private void vendorEvent(Port port, int event) {
    boolean armed = chip.detect(Bank.VENDOR_DETECT.at(port.number), event);
    if (!has(Bank.VENDOR_REPORTING, port, event)) {
      return;
    }
    armed &= chip.detect(Bank.ERROR_DETECT.at(port.number), VENDOR_EVENT);
    if (has(Bank.ERROR_REPORTING, port, VENDOR_EVENT)
        && has(Bank.OPERATIONS, port, SEND_PORT_WRITES)) {
      chip.report(port, armed);
    }
  }

  private boolean has(Bank bank, Port port, int mask) {
    return chip.has(bank.at(port.number), mask);
  }
}
