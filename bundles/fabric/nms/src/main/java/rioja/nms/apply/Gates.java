package rioja.nms.apply;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.SeenPort;
import rioja.nms.survey.Template;

/**
 * Sets what each switch port lets through. Ports close before the routes change and open after, so
 * data only ever meets tables that were planned for the links that it crosses.
 */
public record Gates(Navigator navigator, Template template) {
  /** Stops data wherever it has no business, and where an endpoint is about to get its ID. */
  public Fabric close(Fabric fabric) {
    Map<PortRef, SeenPort> changed = new HashMap<>();
    fabric
        .ports()
        .forEach(
            (port, seen) -> {
              PortGate wanted = closedGate(fabric, port, seen);
              if (wanted != seen.gate()) {
                SerialPort serial = navigator.port(fabric.switchAt(port), port.number());
                serial.setGate(wanted);
                // Whatever comes next counts from 0, and nothing stays queued for what has gone.
                if (!seen.up() && forgetsAckIds(fabric, port)) {
                  serial.discardOutstanding();
                }
                changed.put(port, seen.with(wanted));
              }
            });
    return fabric.with(changed);
  }

  /** Stops data at the ports that carried it in an earlier view, and are no longer listed. */
  public void closeUnlisted(Fabric fabric, ChassisView former) {
    for (SwitchView was : former.switches()) {
      ReachedSwitch at = fabric.switches().get(was.name());
      if (at != null && at.spec().chip().name().equals(was.chip())) {
        former.ports().stream()
            .filter(PortView::carriesData)
            .map(PortView::port)
            .filter(port -> port.device().equals(at.name()) && fabric.port(port).isEmpty())
            .forEach(port -> navigator.port(at, port.number()).setGate(PortGate.MAINTENANCE));
      }
    }
  }

  /** Lets data through every port that leads to something that is routed. */
  public Fabric open(Fabric fabric) {
    Map<PortRef, SeenPort> changed = new HashMap<>();
    fabric
        .ports()
        .forEach(
            (port, seen) -> {
              if (seen.leadsToData() && seen.gate() != PortGate.OPEN) {
                navigator.port(fabric.switchAt(port), port.number()).setGate(PortGate.OPEN);
                changed.put(port, seen.with(PortGate.OPEN));
              }
            });
    return fabric.with(changed);
  }

  private PortGate closedGate(Fabric fabric, PortRef port, SeenPort seen) {
    if (seen.finding() instanceof Finding.Closed closed) {
      return switch (closed.state()) {
        case FENCED -> PortGate.LOCKED;
        case DOWN -> idleGate(fabric, port, seen);
        case DISABLED, QUARANTINED -> lockedIfReversible(fabric, port);
        case UNEXPECTED ->
            fabric.wiring().linkAt(port).isEmpty()
                ? lockedIfReversible(fabric, port)
                : PortGate.MAINTENANCE;
        default -> PortGate.MAINTENANCE;
      };
    }
    boolean needsId = seen.finding() instanceof Finding.Node node && node.needsId();
    return needsId || !seen.leadsToData() ? PortGate.MAINTENANCE : seen.gate();
  }

  /** No route ever leads to a spare port, so it has nothing to back up. */
  private PortGate idleGate(Fabric fabric, PortRef port, SeenPort seen) {
    boolean spare = fabric.wiring().linkAt(port).isEmpty() && seen.gate() != PortGate.OPEN;
    return spare ? seen.gate() : lockedIfReversible(fabric, port);
  }

  /**
   * A port that faces a switch or a controller may one day be the only way in, and only a reset
   * confined to that port can lift its lockout from outside. Without one, it just passes no data.
   */
  private PortGate lockedIfReversible(Fabric fabric, PortRef port) {
    if (template.chassis().bridges().contains(port)) {
      return PortGate.MAINTENANCE;
    }
    boolean neverAWayIn =
        beyond(fabric, port)
            .filter(d -> d instanceof Device.Endpoint e && e.kind() != Device.Kind.CONTROLLER)
            .isPresent();
    return neverAWayIn || navigator.chip(fabric.switchAt(port)).portResetCommand().isPresent()
        ? PortGate.LOCKED
        : PortGate.MAINTENANCE;
  }

  /** A fixed endpoint's counts can never be written, so its switch must keep its own. */
  private static boolean forgetsAckIds(Fabric fabric, PortRef port) {
    return beyond(fabric, port)
        .filter(d -> !(d instanceof Device.Endpoint e && e.kind() == Device.Kind.FIXED))
        .isPresent();
  }

  private static Optional<Device> beyond(Fabric fabric, PortRef port) {
    return fabric.wiring().peerOf(port).flatMap(far -> fabric.wiring().device(far.device()));
  }
}
