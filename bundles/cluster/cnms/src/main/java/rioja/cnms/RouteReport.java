package rioja.cnms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.RegionRoute;
import rioja.cnms.plan.Interior;
import rioja.cnms.plan.Network;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;

/** Describes routes as the chassis hold them, and says why one is missing. */
final class RouteReport {
  private final Picture picture;
  private final Map<Interior.Entry, Integer> users = new HashMap<>();

  RouteReport(Picture picture) {
    this.picture = picture;
  }

  RegionRoute describe(WantedRoute route) {
    if (users.isEmpty()) {
      picture.orders().routes().forEach(this::countEntries);
    }
    return new RegionRoute(
        route.a(), route.b(), List.of(path(route.a(), route.b()), path(route.b(), route.a())));
  }

  /** Why some routes, planned or installed, do not join a pair. */
  Optional<String> gap(WantedRoute route, Network routes) {
    return gap(route.a(), route.b(), routes).or(() -> gap(route.b(), route.a(), routes));
  }

  private void countEntries(WantedRoute route) {
    Stream.of(
            picture.network().journey(route.a(), route.b().chassis()),
            picture.network().journey(route.b(), route.a().chassis()))
        .flatMap(journey -> journey.entries().stream())
        .forEach(entry -> users.merge(entry, 1, Integer::sum));
  }

  private RegionRoute.Path path(DeviceName from, DeviceName to) {
    Network.Journey journey = picture.network().journey(from, to.chassis());
    return new RegionRoute.Path(
        from,
        to,
        journey.chassis(),
        journey.fibres().stream().map(end -> new RegionRoute.Hop(end.port(), end.peer())).toList(),
        journey.entries().stream()
            .map(
                each ->
                    new RegionRoute.SharedEntry(
                        each.ingress(), each.to(), each.port(), users.getOrDefault(each, 1)))
            .toList(),
        journey.arrives() && !journey.fibres().isEmpty() ? alsoOpens(from, to, journey) : List.of(),
        gap(from, to, picture.network()).orElse(null));
  }

  /**
   * An entry serves a whole chassis, and on a switch with one table it serves every ingress port.
   */
  private List<String> alsoOpens(DeviceName from, DeviceName to, Network.Journey journey) {
    List<String> sentences = new ArrayList<>();
    sentences.add("%s also reaches every other endpoint of %s".formatted(from, to.chassis()));
    for (Interior.Entry entry : journey.entries()) {
      DeviceName at = entry.ingress().device();
      Interior chassis = picture.network().find(at.chassis()).orElseThrow();
      boolean flat =
          chassis.topology().switches().stream()
              .anyMatch(node -> node.name().equals(at) && !node.shape().perIngress());
      if (flat) {
        sentences.add(
            "%s has one table, so every endpoint on it reaches %s".formatted(at, to.chassis()));
      }
    }
    return sentences;
  }

  private Optional<String> gap(DeviceName from, DeviceName to, Network routes) {
    for (DeviceName end : List.of(from, to)) {
      if (picture
          .network()
          .find(end.chassis())
          .filter(at -> at.senders().containsKey(end))
          .isEmpty()) {
        return Optional.of(end + " is not in the fabric; `rioja nodes` shows its state");
      }
    }
    Network.Journey journey = routes.journey(from, to.chassis());
    if (journey.arrives()) {
      return Optional.empty();
    }
    Set<ChassisName> island = picture.island(from.chassis());
    if (!island.contains(to.chassis())) {
      Set<ChassisName> other = picture.island(to.chassis());
      return Optional.of(cutOff(other.size() < island.size() ? other : island));
    }
    List<ChassisName> frozen = island.stream().filter(picture::frozen).toList();
    return Optional.of(
        "packets for %s get no further than %s"
                .formatted(to.chassis(), journey.chassis().get(journey.chassis().size() - 1))
            + (frozen.isEmpty() ? "" : ", and no NMS answers in " + Bulletin.some(frozen)));
  }

  private String cutOff(Set<ChassisName> island) {
    List<String> broken = new ArrayList<>();
    picture
        .fibres()
        .forEach(
            (fibre, state) -> {
              if (island.contains(fibre.a().device().chassis())
                  != island.contains(fibre.b().device().chassis())) {
                broken.add(
                    "%s - %s is %s"
                        .formatted(fibre.a(), fibre.b(), state.name().toLowerCase(Locale.ROOT)));
              }
            });
    return broken.isEmpty()
        ? "the site has no fibre that leads out of " + Bulletin.some(island)
        : "no working fibre leads out of %s: %s"
            .formatted(Bulletin.some(island), Bulletin.some(broken));
  }
}
