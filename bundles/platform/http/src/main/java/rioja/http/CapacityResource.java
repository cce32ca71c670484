package rioja.http;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import rioja.cluster.network.LinkCapacity;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Chassis;
import rioja.http.documents.Problem;

/** What each link carries, and how much of that the networks have reserved. */
final class CapacityResource {
  private final Services services;

  CapacityResource(Services services) {
    this.services = services;
  }

  Later list(Call call) {
    Optional<String> chassis = call.text("chassis");
    Optional<String> device = call.text("device");
    device.ifPresent(this::requireDevice);
    boolean reserved = call.flag("reserved");
    Predicate<LinkCapacity> wanted =
        link ->
            touches(link, chassis) && touches(link, device) && (!reserved || link.networks() > 0);
    CompletableFuture<List<LinkCapacity>> all = services.networks().capacity();
    return new Later(
        Waits.bounded(all, Waits.USUAL, "reading the capacity")
            .thenApply(links -> links.stream().filter(wanted).toList()));
  }

  private void requireDevice(String place) {
    if (services.site().site().chassis().stream()
        .flatMap(Chassis::possibleDevices)
        .noneMatch(device -> isIn(device.name(), place))) {
      throw Problem.Kind.NOT_FOUND.because(
          "the site has no device, slot or chassis '" + place + "'");
    }
  }

  private static boolean touches(LinkCapacity link, Optional<String> place) {
    return place
        .map(at -> isIn(link.from().device(), at) || isIn(link.to().device(), at))
        .orElse(true);
  }

  private static boolean isIn(DeviceName device, String place) {
    return (device + "/").startsWith(place + "/");
  }
}
