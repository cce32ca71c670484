package rioja.http;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.Impact;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.http.documents.Problem;

/** Judges a proposed site for this board's chassis. */
final class Preview {
  private record Seat(DeviceName name, DeviceId id, Optional<PortRef> uplink) {
    static Seat of(Chassis chassis, Device.Endpoint controller) {
      DeviceName name = controller.name();
      return new Seat(name, controller.id(), chassis.wiring().peerOf(name.port(0)));
    }
  }

  private final Services services;

  Preview(Services services) {
    this.services = services;
  }

  Impact impact(Call call) throws IOException {
    Site proposed = services.reader().read(SiteResource.file(call), call.body());
    if (call.flag("disruptive") || movesControllers(services.site().site(), proposed)) {
      requirePeerFollows();
    }
    ChassisManager manager = services.primary();
    return services.ownChassis().flatMap(proposed::find).isPresent()
        ? Waits.result(manager.impact(proposed), Waits.USUAL, "working out the impact")
        : eviction(services.view());
  }

  private void requirePeerFollows() {
    if (services.peerLacksStore()) {
      throw Problem.Kind.CONFLICT.because(
          ("the other controller beside %s is running but cannot reach etcd, so it would keep the"
                  + " old site and act against this change; restore its way to etcd (see 'rioja"
                  + " alarms'), or stop it until that is mended")
              .formatted(services.boardName()));
    }
  }

  /** Whether a controller of this chassis would lose its seat, or change its ID, port or rank. */
  private boolean movesControllers(Site current, Site proposed) {
    return !seats(current).equals(seats(proposed));
  }

  private List<Seat> seats(Site site) {
    return services.ownChassis().flatMap(site::find).stream()
        .flatMap(chassis -> chassis.controllers().stream().map(each -> Seat.of(chassis, each)))
        .toList();
  }

  private static Impact eviction(ChassisView view) {
    Set<DeviceState> present = EnumSet.of(DeviceState.ONLINE, DeviceState.UNRESPONSIVE);
    return new Impact(
        view.nodes().stream()
            .map(
                node ->
                    new Impact.IdChange(
                        node.name(), node.id(), null, present.contains(node.state())))
            .toList(),
        List.of());
  }
}
