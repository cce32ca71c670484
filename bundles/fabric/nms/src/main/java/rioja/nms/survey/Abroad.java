package rioja.nms.survey;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Link;
import rioja.fabric.site.RoutingPolicy;
import rioja.fabric.site.Site;

/** What the site says of the world beyond one chassis's bridge ports. */
public final class Abroad {
  private final Site site;
  private final Chassis home;
  private final Map<PortRef, Link> fibres = new TreeMap<>();
  private final SortedMap<ChassisName, SortedSet<DeviceId>> ids = new TreeMap<>();

  Abroad(Site site, Chassis home) {
    this.site = site;
    this.home = home;
    for (Link fibre : site.fibres()) {
      Stream.of(fibre.a(), fibre.b())
          .filter(end -> end.device().chassis().equals(home.name()))
          .forEach(end -> fibres.put(end, fibre));
    }
    site.chassis().stream()
        .filter(other -> !other.name().equals(home.name()))
        .forEach(other -> ids.put(other.name(), other.ids()));
  }

  /** The bridge ports at which the site declares a fibre. */
  public Set<PortRef> fibrePorts() {
    return Collections.unmodifiableSet(fibres.keySet());
  }

  public Optional<Link> fibreAt(PortRef port) {
    return Optional.ofNullable(fibres.get(port));
  }

  /** Whether a port has a fibre that ends in another region. */
  public boolean leavesRegion(PortRef port) {
    return fibreAt(port)
        .filter(fibre -> !regionOf(fibre.a()).equals(regionOf(fibre.b())))
        .isPresent();
  }

  /** The IDs of every other chassis of the site. */
  public SortedMap<ChassisName, SortedSet<DeviceId>> ids() {
    return Collections.unmodifiableSortedMap(ids);
  }

  /** The same for a chassis that has a fibre. One that has none routes to no other. */
  public Map<ChassisName, SortedSet<DeviceId>> destinations() {
    return fibres.isEmpty() ? Map.of() : ids();
  }

  public RoutingPolicy policy() {
    return site.policy();
  }

  /** The switch of any chassis, this one included, that a tag names. */
  Optional<DeviceName> switchTagged(SwitchTag tag) {
    return site.chassis().stream()
        .filter(chassis -> chassis.number() == tag.chassis())
        .flatMap(chassis -> chassis.switchPositions().stream().skip(tag.position()))
        .findFirst();
  }

  boolean agreesWith(Abroad other) {
    return site.equals(other.site) && home.name().equals(other.home.name());
  }

  private Optional<Site.Region> regionOf(PortRef end) {
    return site.regionOf(end.device().chassis());
  }
}
