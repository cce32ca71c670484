package rioja.cnms;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionState;
import rioja.cluster.store.Blob;
import rioja.cnms.plan.Ceiling;
import rioja.cnms.plan.Interiors;
import rioja.cnms.plan.Islands;
import rioja.cnms.plan.Network;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.Link;

/** The region at one moment, as the views of its chassis show it. */
final class Picture {
  private final Orders orders;
  private final Map<ChassisName, Envoy> envoys;
  private final Map<Link, RegionState.Fibre.State> fibres = new LinkedHashMap<>();
  private final NavigableSet<ChassisName> silent = new TreeSet<>();
  private final Islands joined = new Islands();
  private final Islands declared = new Islands();
  private final Network network;
  private @Nullable NavigableMap<ChassisName, List<ChassisName>> unrouted;

  Picture(Orders orders, Map<ChassisName, Envoy> envoys) {
    this.orders = orders;
    this.envoys = envoys;
    envoys.values().stream()
        .filter(each -> !each.answering())
        .forEach(each -> silent.add(each.name()));
    List<Topology.Trunk> usable = new ArrayList<>();
    for (Link fibre : orders.fibres()) {
      RegionState.Fibre.State state = stateOf(fibre);
      fibres.put(fibre, state);
      declared.join(fibre.a(), fibre.b());
      if (state == RegionState.Fibre.State.OPEN || state == RegionState.Fibre.State.IDENTIFIED) {
        usable.add(
            new Topology.Trunk(
                fibre.a(), fibre.b(), Interiors.weight(port(fibre.a()).orElseThrow())));
        joined.join(fibre.a(), fibre.b());
      }
    }
    network =
        new Network(
            envoys.values().stream().flatMap(each -> each.interior().stream()).toList(), usable);
  }

  /** Whether the same chassis still answer. */
  boolean isCurrent() {
    return envoys.values().stream()
        .allMatch(each -> each.answering() != silent.contains(each.name()));
  }

  Orders orders() {
    return orders;
  }

  /** The installed routes, and the fibres whose ends have identified each other. */
  Network network() {
    return network;
  }

  Map<Link, RegionState.Fibre.State> fibres() {
    return fibres;
  }

  NavigableSet<ChassisName> silent() {
    return silent;
  }

  /** Whether a chassis has no working NMS, and yet carries traffic. */
  boolean frozen(ChassisName chassis) {
    return silent.contains(chassis) && !dark(chassis);
  }

  /** Whether a chassis is silent, and no neighbour has seen its fibres go down. */
  boolean mayHoldRoutes(ChassisName chassis) {
    return silent.contains(chassis) && joined.of(chassis).size() > 1;
  }

  /** Whether a chassis shows no sign of life, as when it is off. */
  boolean dark(ChassisName chassis) {
    return silent.containsAll(joined.of(chassis));
  }

  /** The chassis that working fibres join to one, itself included. */
  NavigableSet<ChassisName> island(ChassisName chassis) {
    return joined.of(chassis);
  }

  /** Whether the site gives a chassis any fibre within the region. */
  boolean hasFibres(ChassisName chassis) {
    return declared.of(chassis).size() > 1;
  }

  /** The chassis that have a working fibre to an earlier region, rising. */
  Set<ChassisName> tops() {
    return orders.uplinks().stream()
        .filter(end -> port(end).filter(PortView::carriesData).isPresent())
        .map(end -> end.device().chassis())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  Basis basis(Orders given) {
    List<String> joins =
        network.fibres().stream().map(fibre -> fibre.a() + " " + fibre.b()).sorted().toList();
    String facts =
        given.site().policy() + " " + (given.onDemand() ? given.routes() : "") + joins + tops();
    return new Basis(Blob.digest(facts.getBytes(StandardCharsets.UTF_8)), List.copyOf(silent));
  }

  /** The pairs of chassis that the site joins and the routes do not. */
  NavigableMap<ChassisName, List<ChassisName>> unrouted() {
    if (unrouted == null) {
      unrouted = network.unrouted(orders.demand());
      unrouted.replaceAll((from, to) -> to.stream().filter(declared.of(from)::contains).toList());
      unrouted.values().removeIf(List::isEmpty);
    }
    return unrouted;
  }

  /** Whether some wanted pair lacks a route although working fibres join it. */
  boolean lacksRoutes() {
    return unrouted().entrySet().stream()
        .anyMatch(pair -> !Collections.disjoint(pair.getValue(), joined.of(pair.getKey())));
  }

  /** Why no plan can be trusted just now, if none can. */
  Optional<String> blindSpot() {
    for (Envoy envoy : envoys.values()) {
      long revision = envoy.view().map(ChassisView::siteRevision).orElse(0L);
      if (envoy.answering() && revision > orders.siteRevision()) {
        return Optional.of(
            "%s runs revision %d of the site, which this board lacks"
                .formatted(envoy.name(), revision));
      }
    }
    // Only a loss of etcd's content leaves an open fibre without a view at its far end.
    return fibres.keySet().stream()
        .flatMap(
            fibre ->
                Stream.of(
                    new Ceiling.End(fibre.a(), fibre.b()), new Ceiling.End(fibre.b(), fibre.a())))
        .filter(
            end ->
                envoy(end.peer()).view().isEmpty()
                    && port(end.port()).filter(PortView::carriesData).isPresent())
        .map(
            end ->
                "%s is open, and nothing is known of %s beyond it"
                    .formatted(end.port(), envoy(end.peer()).name()))
        .findFirst();
  }

  private RegionState.Fibre.State stateOf(Link fibre) {
    List<PortView> ends =
        Stream.of(fibre.a(), fibre.b()).flatMap(end -> port(end).stream()).toList();
    if (ends.stream().anyMatch(end -> end.state() == PortView.State.UNEXPECTED)) {
      return RegionState.Fibre.State.MISCABLED;
    }
    if (ends.size() < 2 || !ends.stream().allMatch(end -> identifies(end, fibre))) {
      return RegionState.Fibre.State.DOWN;
    }
    if (ends.stream().allMatch(PortView::carriesData)) {
      return RegionState.Fibre.State.OPEN;
    }
    // The view of a silent chassis may be old, so it can keep a fibre but not gain one.
    return ends.stream().allMatch(end -> envoy(end.port()).answering())
        ? RegionState.Fibre.State.IDENTIFIED
        : RegionState.Fibre.State.DOWN;
  }

  private static boolean identifies(PortView end, Link fibre) {
    return fibre.opposite(end.port()).equals(end.peer())
        && (end.state() == PortView.State.BRIDGE || end.carriesData());
  }

  private Optional<PortView> port(PortRef port) {
    return envoy(port).port(port);
  }

  private Envoy envoy(PortRef port) {
    return Objects.requireNonNull(envoys.get(port.device().chassis()));
  }
}
