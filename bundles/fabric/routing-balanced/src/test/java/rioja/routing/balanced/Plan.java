package rioja.routing.balanced;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Topology.Trunk;

/** An engine's answer, read in the slow and plain way. A channel is named by where it arrives. */
final class Plan {
  /** The packets of one endpoint for one other chassis. */
  record Flow(PortRef from, ChassisName to) {}

  final RegionRequest request;
  final Map<ChassisName, ChassisRoutes> routes;
  private final Map<PortRef, PortRef> across = new HashMap<>();

  Plan(RegionRequest request, Map<ChassisName, ChassisRoutes> routes) {
    this.request = request;
    this.routes = routes;
    Stream.concat(
            request.fibres().stream(),
            request.chassis().stream().flatMap(each -> each.topology().trunks().stream()))
        .forEach(link -> across.putAll(Map.of(link.a(), link.b(), link.b(), link.a())));
  }

  static Plan by(RoutingEngine engine, RegionRequest request) {
    return new Plan(request, engine.routeRegion(request));
  }

  static Plan installedIn(RegionRequest request) {
    return new Plan(
        request,
        request.chassis().stream().collect(Collectors.toMap(Member::name, Member::installed)));
  }

  /** The request that follows once this plan is installed and the region has changed. */
  RegionRequest then(UnaryOperator<Member> change, List<Trunk> fibres) {
    return new RegionRequest(
        request.chassis().stream()
            .map(m -> change.apply(new Member(m.name(), m.topology(), routes.get(m.name()), false)))
            .toList(),
        fibres);
  }

  /** Checks all that holds of any plan. */
  Plan assertSound() {
    assertThat(routes).hasSameSizeAs(request.chassis());
    Map<Flow, List<PortRef>> flows = flows();
    for (Member member : request.chassis()) {
      if (member.frozen()) {
        assertThat(routes.get(member.name())).isEqualTo(member.installed());
      } else {
        assertLocalTablesComplete(member);
        assertRemoteEntriesArriveAndFit(member);
        for (ChassisName to : joinedWithoutFrozen(member.name())) {
          member.topology().destinations().stream()
              .filter(source -> !to.equals(member.name()))
              .forEach(source -> assertThat(flows).containsKey(new Flow(source.port(), to)));
        }
      }
    }
    assertThat(hasCycle(dependencies())).as("a dependency cycle").isFalse();
    return this;
  }

  /** The ingress ports along each flow that arrives. */
  Map<Flow, List<PortRef>> flows() {
    Map<Flow, List<PortRef>> flows = new LinkedHashMap<>();
    for (Member from : request.chassis()) {
      for (Destination source : from.topology().destinations()) {
        for (Member to : request.chassis()) {
          List<PortRef> path = path(source.port(), to.name());
          if (path.size() > 1) {
            flows.put(new Flow(source.port(), to.name()), path);
          }
        }
      }
    }
    return flows;
  }

  /** Empty unless the entries lead to the chassis, and never back out of the same port. */
  List<PortRef> path(PortRef from, ChassisName to) {
    List<PortRef> path = new ArrayList<>(List.of(from));
    for (PortRef at = from; !at.device().chassis().equals(to); path.add(at)) {
      OptionalInt exit = routes.get(at.device().chassis()).remote().exit(at, to);
      boolean leaves = exit.isPresent() && exit.getAsInt() != at.number();
      at = leaves ? across.get(at.device().port(exit.getAsInt())) : null;
      if (at == null || path.contains(at)) {
        return List.of();
      }
    }
    return path;
  }

  /** For each channel, those that it waits on. */
  Map<PortRef, Set<PortRef>> dependencies() {
    Map<PortRef, Set<PortRef>> waitsOn = new HashMap<>();
    across.keySet().forEach(channel -> waitsOn.put(channel, new HashSet<>()));
    for (ChassisRoutes each : routes.values()) {
      each.remote().forEach((in, to, port) -> depend(waitsOn, in, in.device().port(port)));
      for (RouteTables.Route route : each.local().routes()) {
        PortRef exit = route.at().port(route.port());
        Optional.ofNullable(across.get(exit))
            .ifPresent(
                in ->
                    each.local()
                        .exit(in.device(), route.destination())
                        .ifPresent(next -> depend(waitsOn, in, next)));
        bridges()
            .filter(in -> in.device().equals(route.at()))
            .forEach(in -> depend(waitsOn, in, exit));
      }
    }
    return waitsOn;
  }

  static boolean hasCycle(Map<PortRef, Set<PortRef>> waitsOn) {
    Set<PortRef> left = new HashSet<>(waitsOn.keySet());
    while (!left.isEmpty()) {
      if (!left.removeIf(channel -> waitsOn.get(channel).stream().noneMatch(left::contains))) {
        return true;
      }
    }
    return false;
  }

  Stream<PortRef> bridges() {
    return request.fibres().stream().flatMap(fibre -> Stream.of(fibre.a(), fibre.b()));
  }

  PortRef across(PortRef port) {
    return across.get(port);
  }

  private void depend(Map<PortRef, Set<PortRef>> waitsOn, PortRef in, PortRef exit) {
    if (across.containsKey(in) && across.containsKey(exit)) {
      waitsOn.get(in).add(across.get(exit));
    }
  }

  private void assertLocalTablesComplete(Member member) {
    Topology topology = member.topology();
    RouteTables local = routes.get(member.name()).local();
    List<DeviceName> senders =
        Stream.concat(bridges(), topology.destinations().stream().map(Destination::port))
            .map(PortRef::device)
            .toList();
    for (Topology.Node node : topology.switches()) {
      for (Destination to : topology.destinations()) {
        boolean held = local.exit(node.name(), to.id()).isPresent();
        if (held || to.management() || senders.contains(node.name())) {
          assertThat(local.path(topology, node.name(), to)).as("%s to %s", node, to).isNotEmpty();
        }
      }
    }
  }

  private void assertRemoteEntriesArriveAndFit(Member member) {
    List<DeviceName> flat =
        member.topology().switches().stream()
            .filter(node -> !node.shape().perIngress())
            .map(Topology.Node::name)
            .toList();
    Map<Map.Entry<DeviceName, ChassisName>, Integer> shared = new HashMap<>();
    routes
        .get(member.name())
        .remote()
        .forEach(
            (in, to, port) -> {
              assertThat(path(in, to)).as("%s to %s", in, to).hasSizeGreaterThan(1);
              if (flat.contains(in.device())) {
                assertThat(shared.computeIfAbsent(Map.entry(in.device(), to), key -> port))
                    .isEqualTo(port);
              }
            });
  }

  private Set<ChassisName> joinedWithoutFrozen(ChassisName start) {
    List<ChassisName> thawed =
        request.chassis().stream().filter(each -> !each.frozen()).map(Member::name).toList();
    Set<ChassisName> joined = new HashSet<>(Set.of(start));
    for (int round = 0; round < thawed.size(); round++) {
      bridges()
          .filter(near -> joined.contains(near.device().chassis()))
          .map(near -> across.get(near).device().chassis())
          .filter(thawed::contains)
          .forEach(joined::add);
    }
    return joined;
  }
}
