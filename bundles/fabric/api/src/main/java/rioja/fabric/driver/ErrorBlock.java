package rioja.fabric.driver;

import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.Registers;

/**
 * The specification's error management registers, on which every driver's events build.
 *
 * @param base the offset of the block
 */
public record ErrorBlock(int base) {
  /** Gen3's hot-swap events in a port's detect and enable registers: link down and link up. */
  public static final int LINK_CHANGES = 0x5000_0000;

  private static final int SEND_16_BIT_IDS = 0x8000;
  private static final int HOT_SWAP_IMPLEMENTED = 0x4000_0000;

  /** Asks the device whether it knows {@link #LINK_CHANGES}. */
  public boolean hasHotSwap(Registers device) {
    return (device.read(base + 0x04) & HOT_SWAP_IMPLEMENTED) != 0;
  }

  /** The ID to which the device sends its port-writes. */
  public Setting portWriteTarget(DeviceId target, IdSize size) {
    int width = size == IdSize.BITS_16 ? SEND_16_BIT_IDS : 0;
    return Setting.whole(base + 0x28, target.value() << 16 | width);
  }

  /** How long a packet may wait in the device, in units that differ from chip to chip. */
  public Setting timeToLive(int ticks) {
    return Setting.whole(base + 0x2C, ticks << 16);
  }

  /** Lifts Gen3's ban on sending port-writes. */
  public Setting portWritesAllowed() {
    return Setting.whole(base + 0x34, 0);
  }

  /** Where a port latches its events, until 0 is written. */
  public int detect(int port) {
    return portRegister(port, 0x40);
  }

  /** Which of a port's events are counted or, for hot swap, reported. */
  public int enable(int port) {
    return portRegister(port, 0x44);
  }

  /** A port's count of errors. */
  public int rate(int port) {
    return portRegister(port, 0x68);
  }

  /** The counts at which a port is degraded and has failed. */
  public int thresholds(int port) {
    return portRegister(port, 0x6C);
  }

  private int portRegister(int port, int offset) {
    return base + offset + 0x40 * port;
  }
}
