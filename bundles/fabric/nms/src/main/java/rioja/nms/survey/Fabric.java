package rioja.nms.survey;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.TableShape;
import rioja.fabric.registers.PortGate;
import rioja.fabric.routing.Topology;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Way;
import rioja.nms.plan.OfflinePlan;

/**
 * What a survey found: an immutable value.
 *
 * @param boards the type of board taken to be in each slot, present or not
 * @param wiring the template with those boards
 * @param ports every port in use of every switch that was reached
 * @param newcomers the switches of which nothing that was known before the survey still holds
 */
public record Fabric(
    Map<SlotName, BoardType> boards,
    Wiring wiring,
    Map<DeviceName, ReachedSwitch> switches,
    Map<PortRef, SeenPort> ports,
    Set<DeviceName> newcomers) {
  /** Before any survey. */
  public static final Fabric UNKNOWN =
      new Fabric(Map.of(), new Wiring(List.of(), List.of()), Map.of(), Map.of(), Set.of());

  private static final int HEAVIEST_LINK = 8;

  public Fabric {
    boards = Map.copyOf(boards);
    switches = Collections.unmodifiableMap(new LinkedHashMap<>(switches));
    ports = Collections.unmodifiableMap(new LinkedHashMap<>(ports));
    newcomers = Set.copyOf(newcomers);
  }

  public ReachedSwitch switchAt(PortRef port) {
    return Objects.requireNonNull(switches.get(port.device()));
  }

  public Optional<SeenPort> port(PortRef port) {
    return Optional.ofNullable(ports.get(port));
  }

  /** The way to whatever lies beyond a port. */
  public Way beyond(PortRef port) {
    return switchAt(port).beyond(port.number());
  }

  /** The ports of a switch through which data can come in. */
  public List<Integer> openPorts(ReachedSwitch at) {
    return at.spec().ports().stream()
        .filter(n -> port(at.name().port(n)).orElseThrow().gate() == PortGate.OPEN)
        .toList();
  }

  /** The bridge ports whose fibres may carry the region's routes, rising. */
  public List<PortRef> fibres() {
    return bridges(Finding.Use.CHARTERED);
  }

  /** Those whose fibres work, and lead to another region. */
  public List<PortRef> gateways() {
    return bridges(Finding.Use.GATEWAY);
  }

  private List<PortRef> bridges(Finding.Use use) {
    return ports.entrySet().stream()
        .filter(port -> port.getValue().finding() instanceof Finding.Fibre f && f.use() == use)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** The same fabric after the manager has changed some ports. */
  public Fabric with(Map<PortRef, SeenPort> changed) {
    Map<PortRef, SeenPort> all = new LinkedHashMap<>(ports);
    all.putAll(changed);
    return new Fabric(boards, wiring, switches, all, newcomers);
  }

  /**
   * What is to be routed, in the template's order. A controller counts while its switch does, so
   * that its heartbeats have a route the moment it appears, and a fenced one keeps its routes.
   */
  public Topology topology(Function<ReachedSwitch, TableShape> shapes) {
    List<Topology.Destination> destinations = new ArrayList<>();
    for (Device.Endpoint endpoint : wiring.endpoints()) {
      wiring
          .peerOf(endpoint.name().port(0))
          .filter(port -> port(port).filter(seen -> routed(endpoint, seen)).isPresent())
          .ifPresent(port -> destinations.add(OfflinePlan.destination(endpoint, port)));
    }
    return new Topology(
        wiring.switches().stream()
            .flatMap(spec -> Stream.ofNullable(switches.get(spec.name())))
            .map(reached -> new Topology.Node(reached.name(), shapes.apply(reached)))
            .toList(),
        wiring.links().stream()
            .filter(
                link ->
                    port(link.a()).filter(p -> p.finding() instanceof Finding.Trunk).isPresent())
            .map(link -> new Topology.Trunk(link.a(), link.b(), weight(link)))
            .toList(),
        destinations);
  }

  private static boolean routed(Device.Endpoint endpoint, SeenPort attachment) {
    return endpoint.kind() == Device.Kind.CONTROLLER || attachment.leadsToData();
  }

  /** New routes avoid a link in proportion to the bandwidth that it lacks. */
  private int weight(Link link) {
    LinkMode expected = link.mode();
    LinkMode trained = port(link.a()).orElseThrow().mode();
    if (expected == null || trained == null || !trained.fallsShortOf(expected)) {
      return 1;
    }
    double shortfall = expected.lanes() * expected.gbaud() / (trained.lanes() * trained.gbaud());
    return (int) Math.min(HEAVIEST_LINK, Math.ceil(shortfall));
  }
}
