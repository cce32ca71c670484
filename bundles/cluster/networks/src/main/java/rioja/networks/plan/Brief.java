package rioja.networks.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Site;
import rioja.networks.book.Flow;
import rioja.networks.book.Part;
import rioja.networks.book.Passage;
import rioja.networks.book.Treaty;
import rioja.overlay.Gateway;
import rioja.overlay.Gazetteer;

/**
 * What one region is to route of a network.
 *
 * @param agreed the flows that cross the border, each with its exit if that is settled
 * @param offers the exits by which other flows may leave
 */
public record Brief(NetworkSpec spec, Map<Flow, Optional<PortRef>> agreed, List<Offer> offers) {
  /**
   * A way to a chassis of another region.
   *
   * @param distance the regions that lie between
   */
  public record Offer(ChassisName to, PortRef exit, int distance) {}

  public static Brief of(NetworkSpec spec) {
    return new Brief(spec, Map.of(), List.of());
  }

  public static Brief of(Part part) {
    Treaty treaty = part.treaty();
    return new Brief(
        part.spec(), treaty == null ? Map.of() : Passage.unpack(treaty.passages()), List.of());
  }

  /** Sender by sender, so that a link's receivers are known before its second sender comes. */
  List<Flow> flows(Atlas atlas) {
    Set<Flow> flows = new LinkedHashSet<>();
    for (DeviceName from : spec.members()) {
      if (atlas.isHome(from)) {
        spec.members().stream()
            .filter(to -> !to.equals(from))
            .forEach(to -> flows.add(new Flow(from, to, null)));
      }
    }
    flows.addAll(agreed.keySet());
    return List.copyOf(flows);
  }

  /** The exits that a flow may take, with their distances. It never returns whence it came. */
  Map<PortRef, Integer> exits(Flow flow, Atlas atlas) {
    Optional<PortRef> settled = agreed.getOrDefault(flow, Optional.empty());
    if (settled.isPresent()) {
      return Map.of(settled.get(), 0);
    }
    Gazetteer gazetteer = atlas.gazetteer();

    List<Site.Region> behind =
        Stream.concat(
                gazetteer.site().regionOf(flow.from().chassis()).stream(),
                Stream.ofNullable(flow.entry())
                    .flatMap(entry -> gazetteer.gateway(entry).stream())
                    .map(Gateway::beyond))
            .toList();
    Map<PortRef, Integer> exits = new TreeMap<>();
    for (Offer offer : offers) {
      if (offer.to().equals(flow.to().chassis())
          && gazetteer
              .gateway(offer.exit())
              .filter(each -> !behind.contains(each.beyond()))
              .isPresent()) {
        exits.put(offer.exit(), offer.distance());
      }
    }
    return exits;
  }
}
