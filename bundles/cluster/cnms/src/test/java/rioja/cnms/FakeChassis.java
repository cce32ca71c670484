package rioja.cnms;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.Reading;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.RouteTask;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;
import rioja.fabric.site.Wiring;

/** A chassis of one switch and two endpoints, whose manager installs exactly what it is advised. */
final class FakeChassis {
  final Chassis declared;
  final Set<PortRef> dark = new HashSet<>();
  Term term = new Term(1);
  Charter charter = Charter.NONE;
  RemoteRoutes routes = RemoteRoutes.EMPTY;
  boolean managed = true;
  boolean stalled;
  long siteRevision = 1;

  private final Map<PortRef, PortRef> fibres = new TreeMap<>();

  FakeChassis(Chassis declared, List<Link> allFibres) {
    this.declared = declared;
    for (Link fibre : allFibres) {
      Stream.of(fibre.a(), fibre.b())
          .filter(declared.bridges()::contains)
          .forEach(end -> fibres.put(end, fibre.opposite(end)));
    }
  }

  /** Without advice it keeps those of its routes that the charter still asks for. */
  void accept(RouteTask task) {
    charter = task.charter();
    RemoteRoutes wanted = task.advice() == null ? routes : task.advice().remote();
    RemoteRoutes.Builder kept =
        new RemoteRoutes.Builder(charter.crossings().stream().map(Crossing::to).toList());
    wanted.forEach(
        (in, to, port) -> {
          if (permits(in, to, in.device().port(port))) {
            kept.put(in, to, port);
          }
        });
    routes = kept.build();
  }

  ChassisView view() {
    Wiring wiring = declared.wiring();
    DeviceName chip = wiring.switches().get(0).name();
    List<NodeView> nodes = new ArrayList<>();
    List<PortView> ports = new ArrayList<>();
    List<RouteTables.Route> local = new ArrayList<>();
    for (Device.Endpoint each : wiring.endpoints()) {
      PortRef port = wiring.peerOf(each.name().port(0)).orElseThrow();
      nodes.add(
          new NodeView(each.name(), each.id(), "", each.kind(), DeviceState.ONLINE, port, null));
      ports.add(new PortView(port, each.name().port(0), PortView.State.UP, null, null, ""));
      local.add(new RouteTables.Route(chip, each.id(), port.number()));
    }
    fibres.forEach(
        (port, peer) -> ports.add(new PortView(port, peer, state(port), null, null, "")));
    return new ChassisView(
        declared.name(),
        term,
        siteRevision,
        List.of(),
        nodes,
        List.of(new SwitchView(chip, "", "CPS-1848", DeviceState.ONLINE, "cps")),
        ports,
        RouteTables.of(local),
        new Bridging(charter, routes, List.of()));
  }

  /** The tables as its switch would hold them. */
  Reading read(Site site) {
    ChassisView view = view();
    List<Reading.Table> tables = new ArrayList<>();
    for (PortView in :
        view.ports().stream().filter(port -> port.state() == PortView.State.UP).toList()) {
      List<Reading.Run> runs = new ArrayList<>();
      view.routes()
          .routes()
          .forEach(
              each ->
                  runs.add(new Reading.Run(each.destination(), each.destination(), each.port())));
      for (Chassis other : site.chassis()) {
        routes
            .exit(in.port(), other.name())
            .ifPresent(
                port -> runs.add(new Reading.Run(other.ids().first(), other.ids().last(), port)));
      }
      tables.add(new Reading.Table(in.port(), runs));
    }
    return new Reading(
        view,
        view.nodes().stream().map(node -> new Reading.HeldId(node.name(), node.id())).toList(),
        tables,
        List.of());
  }

  private boolean permits(PortRef in, ChassisName to, PortRef out) {
    Optional<Crossing> crossing =
        charter.crossings().stream().filter(each -> each.to().equals(to)).findFirst();
    if (crossing.isEmpty() || !charter.fibres().contains(out)) {
      return false;
    }
    List<DeviceName> senders = crossing.get().senders();
    return fibres.containsKey(in)
        ? crossing.get().inlets().contains(in) && charter.transits().contains(new Transit(in, out))
        : senders == null || senders.contains(declared.wiring().peerOf(in).orElseThrow().device());
  }

  private PortView.State state(PortRef bridge) {
    if (dark.contains(bridge)) {
      return PortView.State.DOWN;
    }
    return charter.fibres().contains(bridge) ? PortView.State.UP : PortView.State.BRIDGE;
  }
}
