package rioja.cnms;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.cluster.records.WantedRoute;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.platform.RefusedException;

/** Finds the endpoints that an operator names. */
final class Endpoints {
  private static final Pattern ID = Pattern.compile("0[xX]([0-9A-Fa-f]{1,4})|([0-9]{1,5})");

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
    int id = number(text);
    DeviceName name =
        Device.endpoints(orders.site().chassis().stream().flatMap(Chassis::possibleDevices))
            .filter(endpoint -> endpoint.id().value() == id || endpoint.name().text().equals(text))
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

  /** The ID that a text spells, or -1. */
  private static int number(String text) {
    Matcher id = ID.matcher(text);
    if (!id.matches()) {
      return -1;
    }
    return id.group(1) != null ? Integer.parseInt(id.group(1), 16) : Integer.parseInt(id.group(2));
  }
}
