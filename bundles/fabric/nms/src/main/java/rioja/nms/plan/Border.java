package rioja.nms.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RouteTables.Entry;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Turn;

/**
 * A chassis with its open fibres, and the transits that it may make between them. Each fibre is
 * shown as a trunk to a stub switch with one sender, so that whatever plans for a chassis also
 * serves the packets that arrive from outside.
 */
public final class Border {
  /** No endpoint has an ID with this high byte. */
  private static final int STUB_SENDERS = 0xFF00;

  private static final int STUB_TRUNK = 0;
  private static final int STUB_SENDER = 1;

  private final Topology inside;
  private final Topology topology;
  private final Set<Transit> transits;
  private final Map<PortRef, DeviceName> stubs = new LinkedHashMap<>();
  private final Set<DeviceName> flat = new HashSet<>();

  public Border(Topology inside, List<PortRef> fibres, Collection<Transit> transits) {
    this.inside = inside;
    this.transits = new HashSet<>(transits);
    List<Topology.Node> switches = new ArrayList<>(inside.switches());
    List<Topology.Trunk> trunks = new ArrayList<>(inside.trunks());
    List<Destination> destinations = new ArrayList<>(inside.destinations());
    for (PortRef fibre : fibres) {
      DeviceName stub = new DeviceName("outside/fibre/" + stubs.size());
      DeviceId sender = new DeviceId(STUB_SENDERS + stubs.size());
      switches.add(new Topology.Node(stub, new TableShape.Flat(IdSize.BITS_16.probe())));
      trunks.add(new Topology.Trunk(fibre, stub.port(STUB_TRUNK), 1));
      destinations.add(new Destination(sender, stub.port(STUB_SENDER), false));
      stubs.put(fibre, stub);
    }
    topology = fibres.isEmpty() ? inside : new Topology(switches, trunks, destinations);
    inside.switches().stream()
        .filter(node -> !node.shape().perIngress())
        .forEach(node -> flat.add(node.name()));
  }

  /** A chassis with no open fibre. */
  public static Border closed(Topology inside) {
    return new Border(inside, List.of(), List.of());
  }

  Topology inside() {
    return inside;
  }

  /** With the stubs. */
  Topology topology() {
    return topology;
  }

  Set<PortRef> fibres() {
    return stubs.keySet();
  }

  boolean permits(PortRef in, PortRef out) {
    return transits.contains(new Transit(in, out));
  }

  /** The pairs that an engine must join: nothing is sent to a stub. */
  BiPredicate<DeviceId, DeviceId> wanted() {
    return stubs.isEmpty() ? RoutingRequest.ALL_PAIRS : (from, to) -> to.value() < STUB_SENDERS;
  }

  /** Whether all ingress ports of a switch share one table. */
  boolean isFlat(DeviceName at) {
    return flat.contains(at);
  }

  /** The entry that decides for the packets that come in at a port. */
  public RemoteEntry entry(PortRef ingress, ChassisName to) {
    return isFlat(ingress.device())
        ? RemoteEntry.shared(ingress.device(), to)
        : new RemoteEntry(ingress, to);
  }

  /** The ports of a switch at which packets can come in. */
  List<PortRef> ingressPorts(DeviceName at) {
    return Stream.concat(
            topology.trunkPorts(at).stream(),
            inside.destinations().stream()
                .map(Destination::port)
                .filter(p -> p.device().equals(at)))
        .toList();
  }

  /** The chassis's own tables, and stubs that send each of their IDs in. */
  RouteTables withStubs(RouteTables tables) {
    if (stubs.isEmpty()) {
      return tables;
    }
    Map<Entry, Integer> exits = new HashMap<>(tables.exits());
    inside
        .destinations()
        .forEach(to -> stubEntries(to.id()).forEach(e -> exits.put(e, STUB_TRUNK)));
    return new RouteTables(exits);
  }

  /** The same for entries as the hardware holds them. */
  Map<Entry, Set<Exit>> withStubs(Map<Entry, Set<Exit>> held) {
    Map<Entry, Set<Exit>> all = new LinkedHashMap<>(held);
    inside.destinations().stream()
        .flatMap(to -> stubEntries(to.id()))
        .forEach(entry -> all.put(entry, Set.of(Exit.port(STUB_TRUNK))));
    return all;
  }

  RouteTables withoutStubs(RouteTables tables) {
    if (stubs.isEmpty()) {
      return tables;
    }
    Map<Entry, Integer> exits = new HashMap<>(tables.exits());
    exits
        .keySet()
        .removeIf(e -> stubs.containsValue(e.at()) || e.destination().value() >= STUB_SENDERS);
    return new RouteTables(exits);
  }

  /** The turns that local tables make, those from the fibres included. */
  Set<Turn> turnsOf(RouteTables local) {
    RouteTables tables = withStubs(local);
    Set<Turn> turns = new HashSet<>();
    tables
        .exits()
        .forEach(
            (entry, port) ->
                topology
                    .across(entry.at().port(port))
                    .flatMap(in -> turnAfter(in, entry.destination(), tables))
                    .ifPresent(turns::add));
    return turns;
  }

  private Optional<Turn> turnAfter(PortRef in, DeviceId destination, RouteTables tables) {
    return tables
        .exit(in.device(), destination)
        .filter(out -> topology.across(out).isPresent())
        .map(out -> new Turn(in.device(), in.number(), out.number()));
  }

  private Stream<Entry> stubEntries(DeviceId id) {
    return stubs.values().stream().map(stub -> new Entry(stub, id));
  }
}
