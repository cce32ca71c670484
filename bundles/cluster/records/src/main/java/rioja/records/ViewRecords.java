package rioja.records;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SlotView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;

/**
 * A view as records: one for each slot, node, switch and port, two for each switch's routes, and a
 * few for the charter.
 *
 * <p>The head record is present only while all the others belong to one view. A change that needs
 * several transactions removes it in the first and puts it back in the last.
 */
final class ViewRecords {
  record Head(ChassisName chassis, Term term, long siteRevision) {}

  /** The template's order, kept apart so that a position's record does not depend on others. */
  record Order(
      List<SlotName> slots,
      List<DeviceName> nodes,
      List<DeviceName> switches,
      List<PortRef> ports) {}

  record Table(DeviceName at, List<Hop> routes) {}

  record Hop(DeviceId destination, int port) {}

  /** One switch's routes to other chassis. */
  record RemoteTable(List<RemoteRoutes.Route> routes) {
    RemoteTable {
      routes = List.copyOf(routes);
    }
  }

  /** A charter without its crossings, and the chassis that are cut off under it. */
  record Bounds(
      long version, List<PortRef> fibres, List<Transit> transits, List<ChassisName> cutOff) {
    Bounds {
      Stream.of(fibres, transits, cutOff).forEach(Objects::requireNonNull);
    }
  }

  /** Some of a charter's crossings, so that a change to one does not rewrite them all. */
  record Crossings(List<Crossing> crossings) {
    Crossings {
      crossings = List.copyOf(crossings);
    }
  }

  private static final int CROSSINGS_IN_A_RECORD = 16;
  private static final String CHARTER = "charter";
  private static final String CROSSINGS = "crossings/";
  private static final String REMOTE = "remote/";
  private static final String HEAD = "head";
  private static final String ORDER = "order";
  private static final String SLOTS = "slots/";
  private static final String NODES = "nodes/";
  private static final String SWITCHES = "switches/";
  private static final String PORTS = "ports/";
  private static final String ROUTES = "routes/";

  private final String prefix;

  ViewRecords(String prefix) {
    this.prefix = prefix;
  }

  /** The transactions, in order, that bring what is stored up to a view. */
  List<Transaction> update(Snapshot stored, ChassisView view, List<Guard> guards) {
    Write.Put head = put(HEAD, new Head(view.chassis(), view.term(), view.siteRevision()));
    List<Write.Put> wanted = body(view);
    wanted.add(head);
    List<Write> writes = Difference.between(stored.under(prefix), wanted);
    List<Transaction> inOneStep = Transaction.split(guards, writes);
    if (inOneStep.size() <= 1) {
      return inOneStep;
    }
    writes.remove(head);
    writes.add(0, new Write.Delete(head.key()));
    writes.add(head);
    return Transaction.split(guards, writes);
  }

  /** The stored view, unless it is half written or cannot be read. */
  Optional<ChassisView> read(Snapshot stored) {
    Optional<Head> head = one(stored, HEAD, Head.class);
    if (head.isEmpty()) {
      return Optional.empty();
    }
    try {
      Order order = one(stored, ORDER, Order.class).orElseThrow();
      return Optional.of(
          new ChassisView(
              head.get().chassis(),
              head.get().term(),
              head.get().siteRevision(),
              all(stored, SLOTS, order.slots(), SlotView.class),
              all(stored, NODES, order.nodes(), NodeView.class),
              all(stored, SWITCHES, order.switches(), SwitchView.class),
              all(stored, PORTS, order.ports(), PortView.class),
              routes(stored),
              bridging(stored)));
    } catch (NoSuchElementException damaged) {
      return Optional.empty();
    }
  }

  private List<Write.Put> body(ChassisView view) {
    List<Write.Put> puts = new ArrayList<>();
    puts.add(
        put(
            ORDER,
            new Order(
                view.slots().stream().map(SlotView::name).toList(),
                view.nodes().stream().map(NodeView::name).toList(),
                view.switches().stream().map(SwitchView::name).toList(),
                view.ports().stream().map(PortView::port).toList())));
    view.slots().forEach(slot -> puts.add(put(SLOTS + slot.name(), slot)));
    view.nodes().forEach(node -> puts.add(put(NODES + node.name(), node)));
    view.switches().forEach(each -> puts.add(put(SWITCHES + each.name(), each)));
    view.ports().forEach(port -> puts.add(put(PORTS + port.port(), port)));
    Map<DeviceName, List<Hop>> tables = new TreeMap<>();
    for (RouteTables.Route route : view.routes().routes()) {
      tables
          .computeIfAbsent(route.at(), any -> new ArrayList<>())
          .add(new Hop(route.destination(), route.port()));
    }
    tables.forEach((at, hops) -> puts.add(put(ROUTES + at, new Table(at, hops))));
    addBridging(view.bridging(), puts);
    return puts;
  }

  private void addBridging(Bridging bridging, List<Write.Put> puts) {
    if (bridging.equals(Bridging.NONE)) {
      return;
    }
    Charter charter = bridging.charter();
    puts.add(
        put(
            CHARTER,
            new Bounds(
                charter.version(), charter.fibres(), charter.transits(), bridging.cutOff())));
    List<Crossing> crossings = charter.crossings();
    for (int first = 0; first < crossings.size(); first += CROSSINGS_IN_A_RECORD) {
      int end = Math.min(crossings.size(), first + CROSSINGS_IN_A_RECORD);
      puts.add(
          put(CROSSINGS + "%03d".formatted(first), new Crossings(crossings.subList(first, end))));
    }
    bridging.routes().routes().stream()
        .collect(
            Collectors.groupingBy(
                route -> route.ingress().device(), TreeMap::new, Collectors.toList()))
        .forEach((at, routes) -> puts.add(put(REMOTE + at, new RemoteTable(routes))));
  }

  private Bridging bridging(Snapshot stored) {
    if (stored.get(prefix + CHARTER).isEmpty()) {
      return Bridging.NONE;
    }
    Bounds bounds = one(stored, CHARTER, Bounds.class).orElseThrow();
    List<Crossing> crossings =
        under(stored, CROSSINGS, Crossings.class)
            .flatMap(part -> part.crossings().stream())
            .toList();
    return new Bridging(
        new Charter(bounds.version(), bounds.fibres(), bounds.transits(), crossings),
        RemoteRoutes.of(
            under(stored, REMOTE, RemoteTable.class)
                .flatMap(table -> table.routes().stream())
                .toList()),
        bounds.cutOff());
  }

  private <T extends Record> Stream<T> under(Snapshot stored, String folder, Class<T> type) {
    return stored.under(prefix + folder).stream()
        .map(entry -> Format.read(entry.value(), type).orElseThrow());
  }

  private RouteTables routes(Snapshot stored) {
    List<RouteTables.Route> routes = new ArrayList<>();
    for (KeyValue entry : stored.under(prefix + ROUTES)) {
      Table table = Format.read(entry.value(), Table.class).orElseThrow();
      for (Hop hop : table.routes()) {
        routes.add(new RouteTables.Route(table.at(), hop.destination(), hop.port()));
      }
    }
    return RouteTables.of(routes);
  }

  private Write.Put put(String name, Record value) {
    return new Write.Put(prefix + name, Format.write(value));
  }

  private <T extends Record> Optional<T> one(Snapshot stored, String name, Class<T> type) {
    return stored.get(prefix + name).flatMap(entry -> Format.read(entry.value(), type));
  }

  private <T extends Record> List<T> all(
      Snapshot stored, String folder, List<?> names, Class<T> type) {
    return names.stream().map(name -> one(stored, folder + name, type).orElseThrow()).toList();
  }
}
