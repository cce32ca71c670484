package rioja.nms.discover;

import java.util.Optional;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.mport.Mport;
import rioja.fabric.registers.Csr;

/**
 * What a controller with no template shows in its adapter's component tag, so that a survey can
 * tell it from a payload board: a mark, a hash of its name but for the last character, and that.
 */
public record Badge(DeviceName controller) {
  private static final int MARK = 0x52;

  static boolean isIn(int tag) {
    return tag >>> 24 == MARK;
  }

  /** This sends nothing into the fabric. */
  public void show(Mport mport) {
    mport.local().write(Csr.COMPONENT_TAG, MARK << 24 | stem().hashCode() << 16 >>> 8 | last());
  }

  /** The other controller of this chassis, if the badge is that one's. */
  Optional<DeviceName> peerIn(int tag) {
    char theirs = (char) (tag & 0xFF);
    boolean kin = (tag >>> 8 & 0xFFFF) == (stem().hashCode() & 0xFFFF);
    return kin && theirs != last() && String.valueOf(theirs).matches("[\\w-]")
        ? Optional.of(new DeviceName(stem() + theirs))
        : Optional.empty();
  }

  /** What this controller writes into host locks, since both use the scout ID. */
  DeviceId lock() {
    return new DeviceId(MARK << 8 | last());
  }

  private String stem() {
    return controller.text().substring(0, controller.text().length() - 1);
  }

  private char last() {
    return controller.text().charAt(controller.text().length() - 1);
  }
}
