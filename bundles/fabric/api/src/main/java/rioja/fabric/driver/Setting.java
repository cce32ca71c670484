package rioja.fabric.driver;

import java.util.List;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.RegisterMap;

/**
 * A value that some bits of a register must have. Drivers state settings; the manager writes them,
 * audits them and restores them.
 *
 * @param mask the bits that matter; the others keep their value
 * @param readAt where the value can be read back: {@code offset} itself, or one register for each
 *     port if {@code offset} writes to all ports at once
 */
public record Setting(int offset, int mask, int value, List<Integer> readAt) {
  /** The mask of a setting that owns its register, which can be written without reading it. */
  public static final int WHOLE = 0xFFFF_FFFF;

  public Setting {
    readAt = List.copyOf(readAt);
  }

  public static Setting whole(int offset, int value) {
    return bits(offset, WHOLE, value);
  }

  public static Setting bits(int offset, int mask, int value) {
    return new Setting(offset, mask, value, List.of(offset));
  }

  public static Setting broadcast(int offset, int value, List<Integer> readAt) {
    return new Setting(offset, WHOLE, value, readAt);
  }

  /** Gives up on a link's acknowledgement after about 50 µs. After a reset it takes 3 to 6 s. */
  public static Setting linkTimeout(RegisterMap map) {
    return whole(map.linkTimeout(), 0x8E00);
  }

  public boolean holdsIn(Registers device) {
    return readAt.stream().allMatch(at -> (device.read(at) & mask) == value);
  }

  public void writeTo(Registers device) {
    device.write(offset, mask == WHOLE ? value : (device.read(offset) & ~mask) | value);
  }
}
