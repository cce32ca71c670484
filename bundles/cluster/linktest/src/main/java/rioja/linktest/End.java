package rioja.linktest;

import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * A controller as the site describes it.
 *
 * @param attachment the switch port that leads to it
 */
record End(BoardName board, DeviceId id, PortRef attachment) {
  static End of(Site site, BoardName board) {
    for (Chassis chassis : site.chassis()) {
      for (Device.Endpoint controller : chassis.controllers()) {
        if (controller.name().text().equals(board.text())) {
          PortRef attachment = chassis.wiring().peerOf(controller.name().port(0)).orElseThrow();
          return new End(board, controller.id(), attachment);
        }
      }
    }
    throw new RefusedException(
        Reason.NOT_FOUND,
        board + " is not a controller of the site; a link test needs Rioja at both ends");
  }
}
