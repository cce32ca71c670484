package rioja.fabric.network;

import java.util.List;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;

/** Finds the endpoints that a user names as the members of a network. */
public final class Members {

  private Members() {}

  /**
   * Each text is an endpoint's name, its ID, or a chassis or slot that stands for all of its
   * endpoints but the controllers.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static List<DeviceName> resolve(Site site, List<String> texts) {
    if (texts.size() > NetworkSpec.MOST_MEMBERS) {
      throw new IllegalArgumentException(
          "a network has at most %d members, not %d"
              .formatted(NetworkSpec.MOST_MEMBERS, texts.size()));
    }
    return texts.stream().flatMap(text -> resolve(site, text.strip())).distinct().toList();
  }

  private static Stream<DeviceName> resolve(Site site, String text) {
    List<Device.Endpoint> named =
        endpoints(
                site.chassis().stream()
                    .filter(each -> each.name().text().equals(text.split("/", -1)[0])))
            .filter(each -> (each.name() + "/").startsWith(text + "/"))
            .toList();
    if (named.isEmpty()) {
      DeviceId id = DeviceId.spelledBy(text).orElse(null);
      named = endpoints(site.chassis().stream()).filter(each -> each.id().equals(id)).toList();
    }
    if (named.isEmpty()) {
      throw new IllegalArgumentException(
          "the site has no endpoint '%s'; `rioja nodes` lists them".formatted(text));
    }
    if (named.stream().allMatch(Members::isController)) {
      throw new IllegalArgumentException(
          named.get(0).name()
              + " is a controller, whose routes belong to management; it cannot be a member");
    }
    return named.stream().filter(each -> !isController(each)).map(Device.Endpoint::name);
  }

  private static Stream<Device.Endpoint> endpoints(Stream<Chassis> chassis) {
    return Device.endpoints(chassis.flatMap(Chassis::possibleDevices));
  }

  private static boolean isController(Device.Endpoint endpoint) {
    return endpoint.kind() == Device.Kind.CONTROLLER;
  }
}
