package rioja.simulation.region;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.CheckReport;
import rioja.cnms.Orders;
import rioja.cnms.check.RegionCheck;
import rioja.cnms.plan.Dependencies;
import rioja.cnms.plan.Islands;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;
import rioja.fabric.region.Charter;
import rioja.fabric.site.Device;
import rioja.simulation.Crew;
import rioja.simulation.Referee;
import rioja.simulation.Rig;
import rioja.twin.End;

/** Judges a region by what the twin holds, and by the charters under which its managers work. */
public final class RegionReferee {
  private final Rig rig;
  private final Referee referee;
  private final Headquarters headquarters;
  private final Map<Crew, Charter> charters = new HashMap<>();

  /** Checks guarantee 2, and that the charters leave no way to break it, after every step. */
  public RegionReferee(Rig rig, Headquarters headquarters) {
    this.rig = rig;
    this.headquarters = headquarters;
    referee = new Referee(rig);
    rig.check(this::checkCharters);
  }

  /** The path of every pair of endpoints that data reaches now, but for the controllers. */
  public Map<List<String>, List<End.Pin>> paths() {
    Map<List<String>, List<End.Pin>> paths = referee.paths();
    paths.keySet().removeIf(pair -> pair.stream().anyMatch(rig.twin().controllers()::contains));
    return paths;
  }

  /** Requires that each wanted pair that working links join is routed, and on demand no other. */
  public void requireConverged() {
    referee.requireConverged();
    Orders orders = headquarters.orders();
    List<String> endpoints = referee.connectedEndpoints();
    Islands islands = islands(orders);
    for (String from : endpoints) {
      for (String to : endpoints) {
        DeviceName a = new DeviceName(from);
        DeviceName b = new DeviceName(to);
        boolean joined = !a.equals(b) && islands.of(a.chassis()).contains(b.chassis());
        if (joined && (!orders.onDemand() || orders.routes().contains(new WantedRoute(a, b)))) {
          Referee.require(rig.twin().delivers(from, to), () -> from + " does not reach " + to);
        } else if (orders.onDemand()
            && !a.chassis().equals(b.chassis())
            && !asksFor(orders, a.chassis(), b.chassis())) {
          Referee.require(
              !rig.twin().delivers(from, to), () -> from + " reaches " + to + " unasked");
        }
      }
    }
  }

  /**
   * Requires that the CNMS's own check, from what the managers read, finds a whole region sound.
   */
  public void requireCleanCheck() {
    RegionCheck check = new RegionCheck(headquarters.orders());
    rig.crewsAtWork().forEach(crew -> check.add(crew.primary().orElseThrow().manager().read()));
    CheckReport report = check.report();
    Referee.require(report.passed() && report.pairs() > 0, () -> "the check found " + report);
  }

  /**
   * A flat switch may pass a chassis's packets on for all of its endpoints, wherever they are from.
   */
  private boolean asksFor(Orders orders, ChassisName from, ChassisName to) {
    boolean flat =
        Device.switches(rig.crew(from.text()).chassis().possibleDevices())
            .anyMatch(each -> each.chip().standard());
    return orders.routes().stream()
        .map(route -> List.of(route.a().chassis(), route.b().chassis()))
        .anyMatch(ends -> ends.contains(to) && (flat || ends.contains(from)));
  }

  /** A fibre counts if it has a link, and a primary at work can reach each of its ends. */
  private Islands islands(Orders orders) {
    Set<PortRef> reached =
        rig.crewsAtWork().stream()
            .flatMap(crew -> crew.view().stream())
            .flatMap(view -> view.ports().stream())
            .map(PortView::port)
            .collect(Collectors.toSet());
    Islands islands = new Islands();
    orders.fibres().stream()
        .filter(fibre -> reached.contains(fibre.a()) && reached.contains(fibre.b()))
        .filter(fibre -> rig.twin().peer(fibre.a().toString()).isPresent())
        .forEach(fibre -> islands.join(fibre.a(), fibre.b()));
    return islands;
  }

  private void checkCharters() {
    boolean changed = false;
    for (Crew crew : rig.crews()) {
      Charter now = crew.view().map(view -> view.bridging().charter()).orElse(null);
      changed |= now != null && !now.equals(charters.put(crew, now));
    }
    if (changed) {
      Dependencies graph = new Dependencies();
      charters.values().stream()
          .flatMap(charter -> charter.transits().stream())
          .filter(transit -> carriesData(transit.in()) && carriesData(transit.out()))
          .forEach(
              transit ->
                  graph.add(
                      PortRef.parse(
                          rig.twin().peer(transit.in().toString()).orElseThrow().toString()),
                      transit.out()));
      Referee.require(
          graph.cycles().isEmpty(),
          () -> "the charters in force allow the cycle " + graph.cycles());
    }
  }

  private boolean carriesData(PortRef port) {
    return rig.twin().fitted(port.device().chassis().text())
        && rig.twin().port(port.toString()).carriesData();
  }
}
