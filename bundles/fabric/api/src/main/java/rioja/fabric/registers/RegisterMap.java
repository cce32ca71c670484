package rioja.fabric.registers;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;

/**
 * Where a device keeps its extended features.
 *
 * @param serial the offset of its LP-serial block
 * @param mapTwo whether that block has the wider layout that came with Gen3
 * @param softwareRecovery whether it has the link-request and ackID registers
 * @param errors the offset of its error management block, if it has one
 */
public record RegisterMap(
    int serial, boolean mapTwo, boolean softwareRecovery, OptionalInt errors) {
  /** The layout of the CPS switches, and of most other devices before Gen3. */
  public static final RegisterMap USUAL_MAP_I =
      new RegisterMap(0x100, false, true, OptionalInt.of(0x1000));

  /** The layout of the RXS switches. */
  public static final RegisterMap USUAL_MAP_II =
      new RegisterMap(0x100, true, true, OptionalInt.of(0x1000));

  private static final int MOST_BLOCKS = 32;
  private static final Set<Integer> SERIAL_BLOCKS =
      Set.of(0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x09, 0x11, 0x12, 0x13, 0x19);
  private static final Set<Integer> RECOVERY_BLOCKS = Set.of(0x02, 0x05, 0x09, 0x12, 0x19);
  private static final Set<Integer> ERROR_BLOCKS = Set.of(0x07, 0x17);

  /**
   * Walks a device's list of extended features.
   *
   * @throws FabricException if it has no LP-serial block
   */
  public static RegisterMap read(Registers device) {
    return find(device)
        .orElseThrow(() -> new FabricException("the device lists no LP-serial registers"));
  }

  /** The same, giving nothing for a device with no LP-serial block. */
  public static Optional<RegisterMap> find(Registers device) {
    int serial = 0;
    int serialKind = 0;
    OptionalInt errors = OptionalInt.empty();
    int offset = device.read(Csr.ASSEMBLY_INFO) & 0xFFFC;
    for (int blocks = 0; offset != 0 && blocks < MOST_BLOCKS; blocks++) {
      int header = device.read(offset);
      int kind = header & 0xFFFF;
      if (SERIAL_BLOCKS.contains(kind)) {
        serial = offset;
        serialKind = kind;
      } else if (ERROR_BLOCKS.contains(kind)) {
        errors = OptionalInt.of(offset);
      }
      offset = header >>> 16 & 0xFFFC;
    }
    boolean recovery = RECOVERY_BLOCKS.contains(serialKind);
    return serial == 0
        ? Optional.empty()
        : Optional.of(new RegisterMap(serial, serialKind > 0x10, recovery, errors));
  }

  /** The offset of a per-port register, given as its offset for port 0 within the serial block. */
  public int portRegister(int port, int offset) {
    return serial + offset + port * (mapTwo ? 0x40 : 0x20);
  }

  public int linkTimeout() {
    return serial + 0x20;
  }

  public int responseTimeout() {
    return serial + 0x24;
  }

  /** 3 to 6 ms. After a reset it is 3 to 6 s, for which an adapter may stall the whole board. */
  public Setting shortResponseTimeout() {
    return Setting.bits(responseTimeout(), 0xFFFF_FF00, 0x0040_0000);
  }

  /** The register that holds the bits named in {@link GeneralControl}. */
  public int generalControl() {
    return serial + 0x3C;
  }
}
