package rioja.fabric.registers;

/** The bits of {@link RegisterMap#generalControl()}. */
public final class GeneralControl {
  public static final int HOST = 0x8000_0000;
  public static final int MASTER_ENABLE = 0x4000_0000;
  public static final int DISCOVERED = 0x2000_0000;

  private GeneralControl() {}
}
