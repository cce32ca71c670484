package rioja.fabric.registers;

import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;

/** Offsets and fields of the base registers. */
public final class Csr {
  public static final int IDENTITY = 0x00;
  public static final int ASSEMBLY_INFO = 0x0C;
  public static final int FEATURES = 0x10;
  public static final int SWITCH_PORT_INFO = 0x14;
  public static final int ROUTE_LIMIT = 0x34;
  public static final int BASE_ID = 0x60;
  public static final int HOST_LOCK = 0x68;
  public static final int COMPONENT_TAG = 0x6C;
  public static final int ROUTE_ID_SELECT = 0x70;
  public static final int ROUTE_PORT_SELECT = 0x74;
  public static final int DEFAULT_PORT = 0x78;

  public static final int FEATURE_SWITCH = 0x1000_0000;
  public static final int FEATURE_STANDARD_ROUTES = 0x100;
  public static final int FEATURE_16_BIT_IDS = 0x10;

  /** What {@link #HOST_LOCK} holds while nobody has it. */
  public static final int LOCK_FREE = 0xFFFF;

  private Csr() {}

  /** The ID in a value of {@link #BASE_ID}, which has a separate field for each size. */
  public static DeviceId idIn(int baseId, IdSize size) {
    return new DeviceId(size == IdSize.BITS_8 ? baseId >>> 16 & 0xFF : baseId & 0xFFFF);
  }

  /** The value of {@link #BASE_ID} that gives a device this ID. */
  public static int baseId(DeviceId id) {
    return id.device() << 16 | id.value();
  }

  /** The number of ports that {@link #SWITCH_PORT_INFO} reports. */
  public static int portTotalIn(int switchPortInfo) {
    return switchPortInfo >>> 8 & 0xFF;
  }

  /** The port through which the read of {@link #SWITCH_PORT_INFO} came in. */
  public static int entryPortIn(int switchPortInfo) {
    return switchPortInfo & 0xFF;
  }
}
