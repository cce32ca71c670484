package rioja.fabric.site;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import rioja.fabric.ChassisName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;

/** Everything that a site file declares. */
public record Site(
    IdSize idSize,
    List<Chassis> chassis,
    List<Link> fibres,
    List<Region> regions,
    RoutingPolicy policy,
    List<NetworkSpec> networks) {
  /** Chassis that share one etcd cluster. */
  public record Region(String name, List<ChassisName> chassis) {
    public Region {
      chassis = List.copyOf(chassis);
    }

    /**
     * Shorter names come first, so that r9 precedes r10. The order rests on the names alone, since
     * regions must agree on it whichever revision of the site each has.
     */
    public boolean precedes(Region other) {
      return Comparator.comparingInt(String::length)
              .thenComparing(Comparator.naturalOrder())
              .compare(name, other.name)
          < 0;
    }
  }

  public Site {
    chassis = List.copyOf(chassis);
    fibres = List.copyOf(fibres);
    regions = List.copyOf(regions);
    networks = List.copyOf(networks);
  }

  /** A site that routes all pairs, and declares no network. */
  public Site(IdSize idSize, List<Chassis> chassis, List<Link> fibres, List<Region> regions) {
    this(idSize, chassis, fibres, regions, RoutingPolicy.ALL_PAIRS, List.of());
  }

  public Optional<Region> regionOf(ChassisName name) {
    return regions.stream().filter(each -> each.chassis().contains(name)).findFirst();
  }

  /** The region of the first of these chassis that has one. */
  public Optional<Region> regionOfAny(List<ChassisName> names) {
    return names.stream().flatMap(name -> regionOf(name).stream()).findFirst();
  }

  /** Whether a fibre leads from this end to an earlier region. */
  public boolean leadsAbove(PortRef end, PortRef peer) {
    return regionOf(peer.device().chassis())
        .flatMap(beyond -> regionOf(end.device().chassis()).filter(beyond::precedes))
        .isPresent();
  }

  public Optional<Chassis> find(ChassisName name) {
    return chassis.stream().filter(each -> each.name().equals(name)).findFirst();
  }
}
