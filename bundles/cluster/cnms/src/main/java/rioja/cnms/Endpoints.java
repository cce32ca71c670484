package rioja.cnms;

import rioja.cluster.records.WantedRoute;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.platform.RefusedException;

/** Finds the endpoints that an operator names. */
final class Endpoints {

  private Endpoints() {}

  static WantedRoute route(Orders orders, String a, String b) {
    WantedRoute route = new WantedRoute(find(orders, a), find(orders, b));
    if (route.a().equals(route.b())) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "a route needs two endpoints, and both are " + route.a());
    }
    return route;
  }

  private static DeviceName find(Orders orders, String text) {
    DeviceId id = DeviceId.spelledBy(text).orElse(null);
    DeviceName name =
        Device.endpoints(orders.site().chassis().stream().flatMap(Chassis::possibleDevices))
            .filter(endpoint -> endpoint.id().equals(id) || endpoint.name().text().equals(text))
            .map(Device.Endpoint::name)
            .findFirst()
            .orElseThrow(
                () ->
                    new RefusedException(
                        RefusedException.Reason.NOT_FOUND,
                        "the site has no endpoint '%s'; `rioja nodes` lists them".formatted(text)));
    if (!orders.members().contains(name.chassis())) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, name + " lies in another region");
    }
    return name;
  }
}
