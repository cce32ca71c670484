package rioja.fabric.site;

import java.util.List;
import java.util.Optional;
import rioja.fabric.ChassisName;
import rioja.fabric.IdSize;

/** Everything that a site file declares. */
public record Site(
    IdSize idSize,
    List<Chassis> chassis,
    List<Link> fibres,
    List<Region> regions,
    RoutingPolicy policy) {
  /** Chassis that share one etcd cluster. */
  public record Region(String name, List<ChassisName> chassis) {
    public Region {
      chassis = List.copyOf(chassis);
    }
  }

  public Site {
    chassis = List.copyOf(chassis);
    fibres = List.copyOf(fibres);
    regions = List.copyOf(regions);
  }

  /** A site that routes all pairs. */
  public Site(IdSize idSize, List<Chassis> chassis, List<Link> fibres, List<Region> regions) {
    this(idSize, chassis, fibres, regions, RoutingPolicy.ALL_PAIRS);
  }

  public Optional<Chassis> find(ChassisName name) {
    return chassis.stream().filter(each -> each.name().equals(name)).findFirst();
  }
}
