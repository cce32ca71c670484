package rioja.cnms;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.WantedRoute;
import rioja.cnms.plan.Demand;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Link;
import rioja.fabric.site.RoutingPolicy;
import rioja.fabric.site.Site;

/**
 * What an operator configured for a region.
 *
 * @param members the chassis of the site that belong to it
 * @param routes those asked for, which count only on demand
 */
public record Orders(
    long siteRevision, Site site, Set<ChassisName> members, List<WantedRoute> routes) {
  public Orders {
    members = Collections.unmodifiableNavigableSet(new TreeSet<>(members));
    routes = List.copyOf(new TreeSet<>(routes));
  }

  /** For the region that has the first of these chassis that the site names. */
  public static Orders of(AppliedSite applied, List<ChassisName> known, List<WantedRoute> routes) {
    Site site = applied.site();
    List<ChassisName> members =
        site.regionOfAny(known)
            .map(Site.Region::chassis)
            .orElse(
                site.regions().size() > 1
                    ? List.of()
                    : site.chassis().stream().map(Chassis::name).toList());
    return new Orders(applied.revision().number(), site, Set.copyOf(members), routes);
  }

  public boolean onDemand() {
    return site.policy() != RoutingPolicy.ALL_PAIRS;
  }

  public Demand demand() {
    return new Demand(site.policy(), routes);
  }

  /** The declared fibres that have both ends in the region. */
  public List<Link> fibres() {
    return site.fibres().stream()
        .filter(
            fibre ->
                members.contains(fibre.a().device().chassis())
                    && members.contains(fibre.b().device().chassis()))
        .toList();
  }

  /** The ends of the declared fibres that lead to an earlier region. */
  List<PortRef> uplinks() {
    return site.fibres().stream()
        .flatMap(
            fibre ->
                Stream.of(fibre.a(), fibre.b())
                    .filter(end -> site.leadsAbove(end, fibre.opposite(end))))
        .filter(end -> members.contains(end.device().chassis()))
        .toList();
  }

  Orders with(WantedRoute route, boolean wanted) {
    Stream<WantedRoute> others = routes.stream().filter(each -> !each.equals(route));
    return new Orders(
        siteRevision,
        site,
        members,
        (wanted ? Stream.concat(others, Stream.of(route)) : others).toList());
  }
}
