package rioja.nms.bridge;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.overlay.Cover;
import rioja.nms.plan.RemoteEntry;
import rioja.nms.plan.RemoteTables;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;

/**
 * What the switches hold for other chassis. It starts from what it reads there and follows every
 * write. In a chassis that has no fibre and never had one, it costs no transaction.
 */
final class RemoteLedger {
  private static final int BYTE = 0xFF;

  private final Map<RemoteEntry, List<Exit>> held = new LinkedHashMap<>();
  private final Set<DeviceName> loaded = new HashSet<>();

  /** IDs that were routed once, and now belong to no destination. */
  private final Set<DeviceId> retired = new TreeSet<>();

  private final Cover cover;
  private Template template;
  private boolean thorough;

  RemoteLedger(Template template, Cover cover) {
    this.cover = cover;
    this.template = template;
  }

  /** Takes an edited site. The entries of IDs that have left it are withdrawn at the next load. */
  void manage(Template edited) {
    destinations().values().forEach(retired::addAll);
    template = edited;
    distrust();
  }

  /** A chassis left the site while no manager looked, and so any free ID may have been its. */
  void retireAllFreeIds() {
    int shift = template.chassis().idSize() == IdSize.BITS_16 ? Byte.SIZE : 0;
    IntStream.range(0, BYTE).forEach(each -> retired.add(new DeviceId(each << shift)));
  }

  void forget() {
    held.clear();
    loaded.clear();
  }

  /** Has the next load read the entry of every ID, and not only a chassis's first and last. */
  void distrust() {
    thorough = true;
    forget();
  }

  RemoteTables tables() {
    return new RemoteTables(held);
  }

  /** Reads the switches that it does not know. One that passes no data yet is wiped instead. */
  void load(Fabric fabric, Navigator navigator) {
    loaded.retainAll(fabric.switches().keySet());
    loaded.removeAll(fabric.newcomers());
    held.keySet().removeIf(entry -> !loaded.contains(entry.at()));
    for (ReachedSwitch at : fabric.switches().values()) {
      if ((!destinations().isEmpty() || !retired.isEmpty()) && !loaded.contains(at.name())) {
        load(at, cover.beneath(at, navigator), fabric.openPorts(at).isEmpty());
        loaded.add(at.name());
      }
    }
    thorough = false;
    // A switch that is out of reach may come back with its tables.
    if (fabric.switches().size() == fabric.wiring().switches().size()) {
      retired.clear();
    }
  }

  /** Writes an entry for all of a chassis's IDs, and reads it back. */
  void write(Navigator navigator, ReachedSwitch at, RemoteEntry entry, Exit exit) {
    RouteTable table = cover.beneath(at, navigator);
    int ingress = entry.ingress().number();
    for (DeviceId id : entriesOf(table, Objects.requireNonNull(destinations().get(entry.to())))) {
      Verified.write(
          entry.ingress() + "'s entry for " + entry.to(),
          () -> table.writeRemote(ingress, id, exit),
          () -> table.readRemote(ingress, id).equals(exit));
    }
    held.compute(entry, (same, was) -> exit.equals(Exit.DROP) ? null : List.of(exit));
  }

  /** The first chassis for which an ingress port's table is not as it was left. */
  Optional<ChassisName> audit(ReachedSwitch at, RouteTable table, int ingress) {
    boolean shared = !table.shape().perIngress();
    if (shared && ingress != at.entryPort()) {
      return Optional.empty();
    }
    for (Map.Entry<ChassisName, SortedSet<DeviceId>> to : destinations().entrySet()) {
      RemoteEntry entry = entry(at, table, ingress, to.getKey());
      List<Exit> found = read(table, ingress, entriesOf(table, to.getValue()));
      if (!found.equals(held.getOrDefault(entry, List.of()))) {
        return Optional.of(to.getKey());
      }
    }
    return Optional.empty();
  }

  private void load(ReachedSwitch at, RouteTable table, boolean cold) {
    List<Integer> ports = table.shape().perIngress() ? ingressPorts(at) : List.of(at.entryPort());
    strays(table).forEach(id -> drop(at, table, id));
    destinations()
        .forEach(
            (to, ids) -> {
              List<DeviceId> entries = entriesOf(table, ids);
              if (cold) {
                entries.forEach(id -> drop(at, table, id));
                return;
              }
              for (int ingress : ports) {
                List<Exit> exits = read(table, ingress, thorough ? entries : ends(entries));
                if (!exits.isEmpty()) {
                  held.put(entry(at, table, ingress, to), exits);
                }
              }
            });
  }

  /** The entries of retired IDs that nothing else has a claim on. */
  private List<DeviceId> strays(RouteTable table) {
    if (retired.isEmpty()) {
      return List.of();
    }
    Set<DeviceId> claimed = new HashSet<>(entriesOf(table, template.tableIds()));
    claimed.addAll(entriesOf(table, template.chassis().unmanaged()));
    destinations().values().forEach(ids -> claimed.addAll(entriesOf(table, ids)));
    return entriesOf(table, retired).stream().filter(id -> !claimed.contains(id)).toList();
  }

  /** A bridge whose fibre has left the site still has entries to be withdrawn. */
  private List<Integer> ingressPorts(ReachedSwitch at) {
    List<Integer> wired = template.wiredPorts(at.spec());
    return at.spec().ports().stream()
        .filter(n -> wired.contains(n) || template.chassis().bridges().contains(at.name().port(n)))
        .toList();
  }

  private Map<ChassisName, SortedSet<DeviceId>> destinations() {
    return template.abroad().destinations();
  }

  private static void drop(ReachedSwitch at, RouteTable table, DeviceId id) {
    Verified.write(
        at.name() + "'s entry for " + id,
        () -> table.dropRemote(id),
        () -> table.readRemote(at.entryPort(), id).equals(Exit.DROP));
  }

  /** The distinct exits, or none if all drop. */
  private static List<Exit> read(RouteTable table, int ingress, List<DeviceId> entries) {
    List<Exit> exits =
        entries.stream().map(id -> table.readRemote(ingress, id)).distinct().toList();
    return exits.equals(List.of(Exit.DROP)) ? List.of() : exits;
  }

  /** Entries are written in order, so a write that was broken off shows at the two ends. */
  private static List<DeviceId> ends(List<DeviceId> entries) {
    return entries.size() <= 2 ? entries : List.of(entries.get(0), entries.get(entries.size() - 1));
  }

  private static List<DeviceId> entriesOf(RouteTable table, Set<DeviceId> ids) {
    return ids.stream()
        .map(table::remoteEntry)
        .distinct()
        .filter(id -> table.shape().perIngress() || table.shape().holds(List.of(id)))
        .toList();
  }

  private static RemoteEntry entry(ReachedSwitch at, RouteTable table, int in, ChassisName to) {
    return table.shape().perIngress()
        ? new RemoteEntry(at.name().port(in), to)
        : RemoteEntry.shared(at.name(), to);
  }
}
