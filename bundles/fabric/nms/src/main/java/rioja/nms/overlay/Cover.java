package rioja.nms.overlay;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.survey.Fabric;
import rioja.overlay.Cell;

/**
 * The entries that the overlay has taken over, with what they hold. The ordinary routes go on as if
 * they still had them, through {@link #beneath}.
 */
public final class Cover {
  private final Set<Cell> cells = new HashSet<>();
  private final Set<DeviceName> switches = new HashSet<>();
  private final NavigableMap<Cell, Exit> held = new TreeMap<>();

  /** What the ordinary routes believe. Local entries need it only if every ingress is covered. */
  private final Map<Cell, Exit> believed = new HashMap<>();

  private boolean everywhere;
  private boolean pristine = true;

  /** A switch's table as the ordinary routes see it. */
  public RouteTable beneath(ReachedSwitch at, Navigator navigator) {
    RouteTable table = navigator.chip(at).routes();
    return switches.contains(at.name()) ? new Underlay(this, at, table) : table;
  }

  /** Whether the ingress ports of a switch may differ in entries that are not covered. */
  public boolean mayHaveSplit(DeviceName at) {
    return everywhere || switches.contains(at);
  }

  /** Whether nothing was ever covered. */
  public boolean isPristine() {
    return pristine;
  }

  /** Whether some remote entry does not hold what the ordinary routes believe. */
  public boolean hidesRoutes() {
    return held.keySet().stream()
        .anyMatch(cell -> cell.remote() && !believed(cell).equals(held.get(cell)));
  }

  /** Has the ordinary routes take for their own what the remote entries hold. */
  public void adoptHardware() {
    believed.replaceAll(held::getOrDefault);
  }

  /** The first ID whose entry at an ingress port is not as it was left. */
  public Optional<DeviceId> audit(PortRef ingress, RouteTable table) {
    return held.tailMap(new Cell(ingress, new DeviceId(0), false)).entrySet().stream()
        .takeWhile(entry -> entry.getKey().ingress().equals(ingress))
        .filter(entry -> !read(table, entry.getKey()).equals(entry.getValue()))
        .map(entry -> entry.getKey().id())
        .findFirst();
  }

  /**
   * Takes over more entries, and reads those that it does not know.
   *
   * @param ordinary what the ordinary routes had in a remote entry, where the switch cannot tell
   */
  void extend(
      Set<Cell> more, Fabric fabric, Navigator navigator, Function<Cell, Optional<Exit>> ordinary) {
    cells.addAll(more);
    pristine &= cells.isEmpty();
    if (!fabric.newcomers().isEmpty() || !fabric.switches().keySet().containsAll(switches)) {
      held.keySet()
          .removeIf(cell -> fabric.newcomers().contains(cell.at()) || !reaches(fabric, cell));
    }
    for (Cell cell : cells) {
      switches.add(cell.at());
      if (!held.containsKey(cell) && reaches(fabric, cell)) {
        Exit exit = read(navigator.chip(fabric.switchAt(cell.ingress())).routes(), cell);
        held.put(cell, exit);
        believed.computeIfAbsent(cell, any -> ordinary.apply(cell).orElse(exit));
      }
    }
  }

  /** Gives back all other entries, which must hold their ordinary exits again. */
  void retain(Set<Cell> kept) {
    if (cells.retainAll(kept)) {
      held.keySet().retainAll(kept);
      believed.keySet().retainAll(kept);
      switches.clear();
      cells.forEach(cell -> switches.add(cell.at()));
    }
  }

  /** While there are networks, a predecessor may have known of more than this manager does. */
  void expectStrays(boolean expected) {
    everywhere = expected;
  }

  void forget() {
    held.clear();
  }

  boolean isEmpty() {
    return cells.isEmpty();
  }

  /** What the entries hold on the switches that are within reach. */
  Map<Cell, Exit> held() {
    return Collections.unmodifiableMap(held);
  }

  void write(Cell cell, Exit exit, RouteTable table) {
    int ingress = cell.ingress().number();
    Verified.write(
        cell.ingress() + "'s entry for " + cell.id(),
        cell.remote()
            ? () -> table.writeRemote(ingress, cell.id(), exit)
            : () -> table.write(ingress, cell.id(), exit),
        () -> read(table, cell).equals(exit));
    held.put(cell, exit);
  }

  boolean covers(Cell cell) {
    return cells.contains(cell);
  }

  Exit believed(Cell cell) {
    return believed.getOrDefault(cell, Exit.DROP);
  }

  void believe(Cell cell, Exit exit) {
    believed.put(cell, exit);
  }

  /** Notes that a write for all ingress ports has dropped an entry. */
  void wiped(Cell cell) {
    held.replace(cell, Exit.DROP);
    believed.replace(cell, Exit.DROP);
  }

  private static boolean reaches(Fabric fabric, Cell cell) {
    return fabric.ports().containsKey(cell.ingress());
  }

  private static Exit read(RouteTable table, Cell cell) {
    int ingress = cell.ingress().number();
    return cell.remote() ? table.readRemote(ingress, cell.id()) : table.read(ingress, cell.id());
  }
}
