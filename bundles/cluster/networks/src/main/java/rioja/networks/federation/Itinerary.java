package rioja.networks.federation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rioja.cluster.region.RegionName;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.site.Site;
import rioja.networks.plan.Brief;
import rioja.overlay.Gateway;
import rioja.overlay.Gazetteer;

/**
 * Which fibres between regions lead where. A way first climbs to earlier regions and then descends
 * to later ones, since no region may pass traffic from an earlier one to an earlier one.
 */
final class Itinerary {
  private record Stop(RegionName region, boolean descending) {}

  private record Ban(PortRef exit, ChassisName to) {}

  private final Site site;

  private final Map<RegionName, List<Gateway>> gateways = new HashMap<>();
  private final Set<Ban> bans = new HashSet<>();

  Itinerary(Gazetteer gazetteer, Predicate<RegionName> usable) {
    site = gazetteer.site();
    gazetteer.gateways().stream()
        .filter(each -> usable.test(nameOf(each.region())) && usable.test(nameOf(each.beyond())))
        .forEach(
            each ->
                gateways
                    .computeIfAbsent(nameOf(each.region()), any -> new ArrayList<>())
                    .add(each));
  }

  static RegionName nameOf(Site.Region region) {
    return new RegionName(region.name());
  }

  /** Keeps the flows for a chassis off a fibre. Says whether that is news. */
  boolean ban(PortRef exit, ChassisName to) {
    return bans.add(new Ban(exit, to));
  }

  List<Brief.Offer> offers(RegionName from, Collection<ChassisName> goals) {
    List<Brief.Offer> offers = new ArrayList<>();
    for (ChassisName to : goals) {
      exits(new Stop(from, false), to)
          .forEach(
              exit ->
                  distance(from, exit, to)
                      .ifPresent(far -> offers.add(new Brief.Offer(to, exit.port(), far))));
    }
    return offers;
  }

  private OptionalInt distance(RegionName from, Gateway first, ChassisName to) {
    Optional<RegionName> goal = site.regionOf(to).map(Itinerary::nameOf);
    Set<Stop> seen = new HashSet<>(Set.of(new Stop(from, false), new Stop(from, true)));
    List<Stop> front = List.of(beyond(first));
    for (int distance = 0; !front.isEmpty(); distance++) {
      if (front.stream().anyMatch(stop -> goal.equals(Optional.of(stop.region())))) {
        return OptionalInt.of(distance);
      }
      front =
          front.stream()
              .filter(seen::add)
              .flatMap(stop -> exits(stop, to))
              .map(Itinerary::beyond)
              .toList();
    }
    return OptionalInt.empty();
  }

  private Stream<Gateway> exits(Stop stop, ChassisName to) {
    return gateways.getOrDefault(stop.region(), List.of()).stream()
        .filter(
            each ->
                !(stop.descending() && each.leadsAbove())
                    && !bans.contains(new Ban(each.port(), to)));
  }

  private static Stop beyond(Gateway gateway) {
    return new Stop(nameOf(gateway.beyond()), !gateway.leadsAbove());
  }
}
