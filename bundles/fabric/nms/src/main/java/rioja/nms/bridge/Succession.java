package rioja.nms.bridge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.Transit;
import rioja.fabric.registers.PortGate;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.Device;
import rioja.fabric.site.RoutingPolicy;
import rioja.nms.plan.Border;
import rioja.nms.plan.Preference;
import rioja.nms.plan.RemoteEntry;
import rioja.nms.plan.RemoteTables;
import rioja.nms.plan.Transits;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;

/** Finds the charter under which a new manager starts, from what the hardware is doing. */
final class Succession {
  private final Template template;
  private final Fabric fabric;
  private final RouteTables local;
  private final RemoteTables remote;
  private final List<PortRef> fibres;
  private final Border live;
  private final Preference held;

  Succession(
      Template template, Fabric fabric, Topology topology, RouteTables local, RemoteTables remote) {
    this.template = template;
    this.fabric = fabric;
    this.local = local;
    this.remote = remote;
    fibres = fabric.fibres();
    // The tables behind a link that is still closed may date from any earlier charter.
    List<Topology.Trunk> trunks =
        topology.trunks().stream().filter(each -> open(each.a()) && open(each.b())).toList();
    live =
        new Border(
            new Topology(topology.switches(), trunks, topology.destinations()), fibres, List.of());
    held = remote.on(live);
  }

  /** Whether the hardware is in service and routes as this view says. */
  boolean bearsOut(ChassisView view) {
    Set<DeviceName> inService =
        view.ports().stream()
            .map(port -> port.port().device())
            .filter(fabric.switches()::containsKey)
            .filter(at -> !fabric.openPorts(fabric.switchAt(at.port(0))).isEmpty())
            .collect(Collectors.toSet());
    Map<RemoteEntry, List<Exit>> told = new HashMap<>();
    view.bridging()
        .routes()
        .forEach((in, to, out) -> told.put(live.entry(in, to), List.of(Exit.port(out))));
    return !inService.isEmpty()
        && view.bridging().charter().fibres().containsAll(fibres)
        && Stream.concat(told.keySet().stream(), remote.exits().keySet().stream())
            .filter(entry -> inService.contains(entry.at()))
            .filter(entry -> template.abroad().destinations().containsKey(entry.to()))
            .allMatch(entry -> Objects.equals(told.get(entry), remote.exits().get(entry)));
  }

  /** Permits what is installed and nothing more, which is within whatever charter was in force. */
  Charter derive(Function<Bridging, Set<Transit>> overlaid) {
    List<Crossing> crossings =
        template.abroad().destinations().keySet().stream()
            .map(this::crossing)
            .filter(crossing -> !crossing.outlets().isEmpty())
            .toList();
    Set<Transit> transits = new LinkedHashSet<>(Transits.madeBy(live, local, remote));
    transits.addAll(overlaid.apply(new Bridging(Charter.NONE, heldRoutes(), List.of())));
    return new Charter(0, fibres, List.copyOf(transits), crossings);
  }

  private RemoteRoutes heldRoutes() {
    RemoteRoutes.Builder routes =
        new RemoteRoutes.Builder(List.copyOf(template.abroad().destinations().keySet()));
    for (RemoteEntry entry : remote.exits().keySet()) {
      for (int in : fabric.switchAt(entry.ingress()).spec().ports()) {
        PortRef ingress = entry.at().port(in);
        held.exit(ingress, entry.to()).ifPresent(out -> routes.put(ingress, entry.to(), out));
      }
    }
    return routes.build();
  }

  private Crossing crossing(ChassisName to) {
    List<DeviceName> senders = new ArrayList<>();
    boolean all = template.abroad().policy() == RoutingPolicy.ALL_PAIRS;
    for (Device.Endpoint endpoint : fabric.wiring().endpoints()) {
      Optional<PortRef> port = fabric.wiring().peerOf(endpoint.name().port(0));
      if (port.filter(in -> held.exit(in, to).isPresent()).isPresent()) {
        senders.add(endpoint.name());
      } else if (port.filter(this::open).isPresent()) {
        all = false;
      }
    }
    return new Crossing(
        to,
        all ? null : senders,
        fibres.stream().filter(in -> held.exit(in, to).isPresent()).toList(),
        fibres.stream()
            .filter(out -> leavesBy(out, to))
            .map(out -> new Crossing.Outlet(out, 1))
            .toList());
  }

  private boolean leavesBy(PortRef fibre, ChassisName to) {
    return fabric.switchAt(fibre).spec().ports().stream()
        .map(in -> held.exit(fibre.device().port(in), to))
        .anyMatch(OptionalInt.of(fibre.number())::equals);
  }

  private boolean open(PortRef port) {
    return fabric.port(port).filter(seen -> seen.gate() == PortGate.OPEN).isPresent();
  }
}
