package rioja.nms.access;

import java.util.List;
import java.util.function.BooleanSupplier;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;

/** Writes that are read back, since an adapter may report success for one that was lost. */
public final class Verified {
  private static final int ATTEMPTS = 3;

  private Verified() {}

  /** Writes until the result reads back, and tells whether it ever did. */
  public static boolean tryWrite(Runnable write, BooleanSupplier readsBack) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      write.run();
      if (readsBack.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Writes until the result reads back.
   *
   * @throws FabricException if it never does
   */
  public static void write(Object what, Runnable write, BooleanSupplier readsBack) {
    if (!tryWrite(write, readsBack)) {
      throw new FabricException(what + " does not keep what is written to it");
    }
  }

  public static void write(Registers device, Setting setting) {
    String register = "register 0x%X".formatted(setting.offset());
    write(register, () -> setting.writeTo(device), () -> sample(setting).holdsIn(device));
  }

  /** Writes those of the settings that do not hold yet, and tells whether there were any. */
  public static boolean ensure(Registers device, List<Setting> settings) {
    boolean wrote = false;
    for (Setting setting : settings) {
      if (!sample(setting).holdsIn(device)) {
        write(device, setting);
        wrote = true;
      }
    }
    return wrote;
  }

  /** A setting for all ports is read back through one of them; the audit reads the rest. */
  private static Setting sample(Setting setting) {
    return new Setting(
        setting.offset(),
        setting.mask(),
        setting.value(),
        setting.readAt().stream().limit(1).toList());
  }
}
