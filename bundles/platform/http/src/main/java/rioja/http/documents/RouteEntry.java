package rioja.http.documents;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RemoteRoutes;

/**
 * An entry in a switch's tables: for one ID of its own chassis, or for other chassis as a whole.
 *
 * @param in the ingress port for which it holds, or null for all
 * @param destination null if it leads to other chassis
 * @param chassis the other chassis that it leads to
 * @param port the exit
 */
public record RouteEntry(
    DeviceName at,
    @Nullable Integer in,
    @Nullable DeviceId destination,
    List<ChassisName> chassis,
    int port) {
  public RouteEntry {
    chassis = List.copyOf(chassis);
  }

  public static List<RouteEntry> of(ChassisView view) {
    Stream<RouteEntry> local =
        view.routes().routes().stream()
            .map(to -> new RouteEntry(to.at(), null, to.destination(), List.of(), to.port()));
    return Stream.concat(local, view.bridging().routes().routes().stream().map(RouteEntry::remote))
        .toList();
  }

  private static RouteEntry remote(RemoteRoutes.Route route) {
    PortRef in = route.ingress();
    return new RouteEntry(in.device(), in.number(), null, route.chassis(), route.port());
  }
}
