package rioja.nms.apply;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.registers.PortGate;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RouteTables.Entry;
import rioja.fabric.site.Device;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.overlay.Cover;
import rioja.nms.plan.WriteOrder;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.Template;

/**
 * What the switches' tables hold. It starts from what it reads there, never from a stored copy, and
 * follows every write. An entry has several exits where ingress ports disagree, and none on a
 * switch that passes no data yet, whose reset values are not worth reading.
 */
public final class Ledger {
  private final Map<DeviceName, Map<DeviceId, Set<Exit>>> tables = new HashMap<>();
  private final NavigableSet<DeviceId> managed = new TreeSet<>();
  private RouteTables settled = RouteTables.EMPTY;
  private final Cover cover;
  private List<Device.Switch> switches = List.of();
  private boolean tampered;

  public Ledger(Cover cover) {
    this.cover = cover;
  }

  /** The last plan that was applied whole. */
  public RouteTables settled() {
    return settled;
  }

  /**
   * An ID that leaves the template stays managed, so that its routes are withdrawn. Not so if the
   * whole chassis changes its high byte: the entries then belong to the new IDs. Nor if it passes
   * to another chassis.
   */
  public void manage(Template template) {
    managed.removeIf(id -> id.domain() != template.self().id().domain());
    managed.addAll(template.ids());
    managed.removeAll(template.chassis().unmanaged());
    template.abroad().destinations().values().forEach(managed::removeAll);
    // Beneath a network, routes are written port by port, so a port that was not in use lacks them.
    List<Device.Switch> before = switches;
    switches = Device.switches(template.chassis().possibleDevices()).toList();
    tampered |= !before.isEmpty() && !before.containsAll(switches) && !cover.isPristine();
    forget();
  }

  /** Manages the IDs that a predecessor routed too. */
  public void adopt(RouteTables routes) {
    routes.exits().keySet().forEach(entry -> managed.add(entry.destination()));
  }

  public void forget() {
    tables.clear();
  }

  /** Someone else wrote: every ingress port is read again, and the settled plan is put back. */
  public void distrust() {
    tampered = true;
    forget();
  }

  /** Reads the tables of the switches that it does not know, and gives the cold ones among them. */
  public Set<DeviceName> load(Fabric fabric, Navigator navigator) {
    tables.keySet().retainAll(fabric.switches().keySet());
    tables.keySet().removeAll(fabric.newcomers());
    // One ingress port speaks for all, unless somebody else may have written, or was free to.
    boolean everyIngress = tampered || !tables.isEmpty() || rejoinsTwoParts(fabric);
    Set<DeviceName> cold = new HashSet<>();
    for (ReachedSwitch at : fabric.switches().values()) {
      if (!tables.containsKey(at.name())) {
        List<Integer> open = fabric.openPorts(at);
        if (open.isEmpty()) {
          cold.add(at.name());
          tables.put(at.name(), read(navigator.chip(at).routes(), List.of()));
        } else {
          tables.put(
              at.name(),
              read(
                  cover.beneath(at, navigator),
                  everyIngress || cover.mayHaveSplit(at.name())
                      ? at.spec().ports()
                      : open.subList(0, 1)));
        }
      }
    }
    return cold;
  }

  /** Whether the switches are known to hold exactly the settled plan. */
  public boolean holdsSettledPlan(Fabric fabric) {
    return !tampered
        && fabric.newcomers().isEmpty()
        && tables.keySet().equals(fabric.switches().keySet());
  }

  /** Every managed entry, a switch at a time, nearest first. */
  public Map<Entry, Set<Exit>> entries(Fabric fabric) {
    Map<Entry, Set<Exit>> entries = new LinkedHashMap<>();
    for (DeviceName name : fabric.switches().keySet()) {
      table(name).forEach((id, exits) -> entries.put(new Entry(name, id), exits));
    }
    return entries;
  }

  /** The routes that a new plan should keep: those in the switches, or those they have lost. */
  public RouteTables toKeep(Fabric fabric) {
    Map<Entry, Set<Exit>> entries = entries(fabric);
    Map<Entry, Integer> keep = new HashMap<>(WriteOrder.agreed(entries).exits());
    settled
        .exits()
        .forEach(
            (entry, port) -> {
              if (tampered || Set.of().equals(entries.get(entry))) {
                keep.put(entry, port);
              }
            });
    return new RouteTables(keep);
  }

  /** Writes an entry, and reads it back through the port that the request came in by. */
  public void write(Navigator navigator, ReachedSwitch at, DeviceId id, Exit exit) {
    RouteTable table = cover.beneath(at, navigator);
    Verified.write(
        at.name() + "'s entry for " + id,
        () -> table.write(id, exit),
        () -> table.read(at.entryPort(), id).equals(exit));
    table(at.name()).put(id, Set.of(exit));
  }

  public void settle(RouteTables plan) {
    settled = plan;
    tampered = false;
  }

  /** Whether a link is about to open between two switches that are both in service. */
  private static boolean rejoinsTwoParts(Fabric fabric) {
    return fabric.ports().entrySet().stream()
        .filter(
            port ->
                port.getValue().finding() instanceof Finding.Trunk
                    && port.getValue().gate() != PortGate.OPEN)
        .map(Map.Entry::getKey)
        .anyMatch(
            near ->
                inService(fabric, near)
                    && inService(fabric, fabric.wiring().peerOf(near).orElseThrow()));
  }

  private static boolean inService(Fabric fabric, PortRef port) {
    return !fabric.openPorts(fabric.switchAt(port)).isEmpty();
  }

  private Map<DeviceId, Set<Exit>> read(RouteTable table, List<Integer> ingressPorts) {
    Map<DeviceId, Set<Exit>> entries = new TreeMap<>();
    managed.forEach(id -> entries.put(id, new HashSet<>()));
    for (int port : ingressPorts) {
      Iterator<Exit> held = table.readAll(port, managed).iterator();
      entries.values().forEach(exits -> exits.add(held.next()));
    }
    return entries;
  }

  private Map<DeviceId, Set<Exit>> table(DeviceName name) {
    return Objects.requireNonNull(tables.get(name));
  }
}
