package rioja.nms.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.Impact;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SlotView;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RouteTables.Entry;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.Wiring;
import rioja.nms.plan.Border;
import rioja.nms.plan.ChassisPlanner;
import rioja.nms.plan.OfflinePlan;
import rioja.nms.survey.Template;
import rioja.platform.BoardName;

/**
 * Works out what a new site would do to a running chassis. It needs only the last view, so a site
 * that stalls the manager can still be replaced.
 */
public final class Forecast {
  private static final Set<PortView.State> SHUT =
      Set.of(PortView.State.DISABLED, PortView.State.QUARANTINED, PortView.State.FENCED);

  private final ChassisView view;
  private final Wiring before;
  private final Wiring after;
  private final Map<PortRef, PortView> ports;
  private final Set<DeviceName> reached = new LinkedHashSet<>();

  private Forecast(ChassisView view, Wiring before, Wiring after) {
    this.view = view;
    this.before = before;
    this.after = after;
    ports = view.ports().stream().collect(Collectors.toMap(PortView::port, Function.identity()));
  }

  /** The routes are left out while no engine is installed. */
  public static Impact of(
      Template current, ChassisView view, Site proposed, Optional<RoutingEngine> engine) {
    Optional<Template> next = Template.of(proposed, new BoardName(current.self().name().text()));
    Wiring after =
        next.map(t -> fitted(t.chassis(), view)).orElse(new Wiring(List.of(), List.of()));
    Forecast forecast = new Forecast(view, fitted(current.chassis(), view), after);
    next.map(Template::ownPort)
        .filter(current.ownPort()::equals)
        .ifPresent(own -> forecast.reach(own.device()));
    Topology topology = forecast.topology();
    RouteTables routes =
        topology.switches().isEmpty()
            ? view.routes()
            : engine.map(chosen -> forecast.plan(chosen, topology)).orElse(view.routes());
    return new Impact(forecast.idChanges(), changes(view.routes(), routes));
  }

  /** The entries that differ, by switch and then by ID. */
  static List<Impact.RouteChange> changes(RouteTables from, RouteTables to) {
    return Stream.concat(from.exits().keySet().stream(), to.exits().keySet().stream())
        .filter(entry -> !Objects.equals(from.exits().get(entry), to.exits().get(entry)))
        .distinct()
        .sorted(Comparator.comparing(Entry::at).thenComparing(Entry::destination))
        .map(
            e ->
                new Impact.RouteChange(
                    e.at(), e.destination(), from.exits().get(e), to.exits().get(e)))
        .toList();
  }

  /** The chassis with the boards that are in it now, as far as it still lists their types. */
  private static Wiring fitted(Chassis chassis, ChassisView view) {
    Set<SlotView> present = Set.copyOf(view.slots());
    return chassis.wiring(
        slot ->
            slot.boards().stream()
                .filter(board -> present.contains(new SlotView(slot.name(), board.name())))
                .findFirst()
                .orElse(slot.boards().get(0)));
  }

  private void reach(DeviceName name) {
    if (after.device(name).orElse(null) instanceof Device.Switch spec
        && before.device(name).orElse(null) instanceof Device.Switch was
        && (spec.chip().identity() == null || spec.chip().identity().equals(was.chip().identity()))
        && reached.add(name)) {
      spec.ports().stream()
          .map(name::port)
          .filter(this::survives)
          .forEach(port -> reach(after.peerOf(port).orElseThrow().device()));
    }
  }

  /** Whether the link at a port carries data now and is the same in the new site. */
  private boolean survives(PortRef port) {
    PortView seen = ports.get(port);
    return seen != null
        && seen.carriesData()
        && after.peerOf(port).filter(peer -> peer.equals(seen.peer())).isPresent();
  }

  private boolean staysRouted(Device.Endpoint spec) {
    Optional<PortRef> attachment =
        after.peerOf(spec.name().port(0)).filter(port -> reached.contains(port.device()));
    Identity seen =
        view.nodes().stream()
            .filter(n -> n.name().equals(spec.name()))
            .findFirst()
            .map(NodeView::identity)
            .orElse(null);
    boolean recognised = spec.identity() == null || seen == null || spec.identity().equals(seen);
    return attachment.filter(this::survives).isPresent() && recognised;
  }

  /** The local routes, which also serve the fibres that are open now. */
  private RouteTables plan(RoutingEngine engine, Topology topology) {
    List<PortRef> fibres =
        Links.fibresInService(view).keySet().stream()
            .filter(port -> reached.contains(port.device()) && after.linkAt(port).isEmpty())
            .toList();
    Border border = new Border(topology, fibres, List.of());
    return ChassisPlanner.plan(engine, border, List.of(), view.routes(), List.of()).local();
  }

  private Topology topology() {
    Topology full = OfflinePlan.topology(after);
    Set<DeviceId> routed =
        after.endpoints().stream()
            .filter(this::staysRouted)
            .map(Device.Endpoint::id)
            .collect(Collectors.toSet());
    return new Topology(
        full.switches().stream().filter(node -> reached.contains(node.name())).toList(),
        full.trunks().stream()
            .filter(
                t ->
                    survives(t.a())
                        && reached.contains(t.a().device())
                        && reached.contains(t.b().device()))
            .toList(),
        full.destinations().stream()
            .filter(
                d ->
                    routed.contains(d.id())
                        || (d.management() && reached.contains(d.port().device())))
            .toList());
  }

  /** A node that is cut off or shut out keeps its ID, and expects to find it on its return. */
  private static boolean mayBeRunning(NodeView node, @Nullable PortView attachment) {
    return attachment == null
        ? node.state() == DeviceState.UNREACHABLE
        : SHUT.contains(attachment.state());
  }

  private List<Impact.IdChange> idChanges() {
    List<Impact.IdChange> changes = new ArrayList<>();
    Set<DeviceName> known = new HashSet<>();
    for (NodeView node : view.nodes()) {
      known.add(node.name());
      PortView attachment = ports.get(node.attachment());
      boolean routed = attachment != null && attachment.carriesData();
      boolean present = routed || mayBeRunning(node, attachment);
      DeviceId next =
          after.device(node.name()).orElse(null) instanceof Device.Endpoint spec
                  && (!routed || staysRouted(spec))
              ? spec.id()
              : null;
      if (!node.id().equals(next)) {
        changes.add(new Impact.IdChange(node.name(), node.id(), next, present));
      }
    }
    after.endpoints().stream()
        .filter(spec -> !known.contains(spec.name()))
        .forEach(spec -> changes.add(new Impact.IdChange(spec.name(), null, spec.id(), false)));
    return changes;
  }
}
