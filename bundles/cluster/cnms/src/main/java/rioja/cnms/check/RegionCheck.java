package rioja.cnms.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.CheckReport;
import rioja.cnms.Orders;
import rioja.cnms.plan.Islands;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.Reading;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;

/**
 * Compares what was read from the hardware with the site, and with the routes that were asked for.
 */
public final class RegionCheck {
  private record Sender(NodeView node, ChassisName chassis, PortRef port) {}

  private final Orders orders;
  private final Set<WantedRoute> wanted;
  private final Map<PortRef, PortRef> fibres = new HashMap<>();
  private final Islands islands = new Islands();
  private final Hardware hardware = new Hardware();
  private final NavigableMap<ChassisName, ChassisView> views = new TreeMap<>();
  private final Map<DeviceName, DeviceId> held = new TreeMap<>();
  private final Set<Set<DeviceName>> isolated = new HashSet<>();
  private final Tally unreachable = new Tally();
  private long pairs;

  public RegionCheck(Orders orders) {
    this.orders = orders;
    wanted = Set.copyOf(orders.routes());
    for (Link fibre : orders.fibres()) {
      fibres.put(fibre.a(), fibre.b());
      fibres.put(fibre.b(), fibre.a());
      islands.join(fibre.a(), fibre.b());
    }
  }

  /** Takes in one chassis, keeping much less than the reading itself. */
  public void add(Reading reading) {
    views.put(reading.view().chassis(), reading.view());
    reading.ids().forEach(each -> held.put(each.node(), each.id()));
    hardware.add(reading);
    reading.isolated().forEach(network -> isolated.add(Set.copyOf(network.members())));
  }

  /** Judges the chassis that were added, once. The others count as silent. */
  public CheckReport report() {
    List<Sender> senders = new ArrayList<>();
    Tally differences = new Tally();
    for (ChassisView view : views.values()) {
      differences(view).forEach(differences::add);
      for (NodeView node : view.nodes()) {
        if (node.attachment() != null && node.state() == DeviceState.ONLINE) {
          senders.add(new Sender(node, view.chassis(), node.attachment()));
        }
      }
    }
    senders.forEach(to -> judge(senders, to));
    Tally cycles = new Tally();
    hardware
        .dependencies()
        .cycles()
        .forEach(
            cycle ->
                cycles.add(
                    "the links from these ports wait for each other: "
                        + cycle.stream().limit(CheckReport.Findings.LIMIT).toList()));
    return new CheckReport(
        List.copyOf(views.keySet()),
        orders.members().stream().filter(name -> !views.containsKey(name)).toList(),
        pairs,
        unreachable.findings(),
        cycles.findings(),
        duplicates(),
        differences.findings());
  }

  private void judge(List<Sender> senders, Sender to) {
    Set<ChassisName> joined = islands.of(to.chassis());
    List<Sender> failing = new ArrayList<>();
    for (Sender from : senders) {
      // Any pair may send, wanted or not, so all count towards cycles.
      Hardware.Fate.Kind fate = hardware.follow(from.port(), to.node()).kind();
      if (fate != Hardware.Fate.Kind.UNKNOWN && isWanted(from, to, joined)) {
        pairs++;
        if (fate != Hardware.Fate.Kind.ARRIVES) {
          failing.add(from);
        }
      }
    }
    if (!failing.isEmpty()) {
      unreachable.add(failing.size(), () -> describe(failing, to.node()));
    }
  }

  private boolean isWanted(Sender from, Sender to, Set<ChassisName> joined) {
    if (isolated.stream()
        .anyMatch(members -> parts(members, from, to) || parts(members, to, from))) {
      return false;
    }
    if (from.chassis().equals(to.chassis())) {
      return !from.port().equals(to.port());
    }
    return orders.onDemand()
        ? wanted.contains(new WantedRoute(from.node().name(), to.node().name()))
        : joined.contains(from.chassis());
  }

  /** A controller is exempt in its own chassis. From afar, it shares that chassis's entries. */
  private static boolean parts(Set<DeviceName> members, Sender one, Sender other) {
    if (one.node().kind() != Device.Kind.CONTROLLER
        && other.node().kind() != Device.Kind.CONTROLLER) {
      return members.contains(one.node().name()) && !members.contains(other.node().name());
    }
    return !one.chassis().equals(other.chassis())
        && one.node().kind() != other.node().kind()
        && members.stream().anyMatch(member -> member.chassis().equals(one.chassis()));
  }

  private String describe(List<Sender> failing, NodeView to) {
    Sender first = failing.get(0);
    Hardware.Fate fate = hardware.follow(first.port(), to);
    String verb =
        switch (fate.kind()) {
          case CIRCLES -> "circle through";
          case MISDELIVERED -> "go to the endpoint at";
          default -> "are dropped at";
        };
    return "%s does not reach %s: its packets %s %s"
            .formatted(first.node().name(), to.name(), verb, fate.at())
        + (failing.size() > 1 ? "; nor do %d more".formatted(failing.size() - 1) : "");
  }

  private CheckReport.Findings duplicates() {
    Map<DeviceId, List<DeviceName>> holders = new TreeMap<>();
    held.forEach((node, id) -> holders.computeIfAbsent(id, any -> new ArrayList<>()).add(node));
    holders.remove(orders.site().idSize().probe());
    Tally duplicates = new Tally();
    holders.forEach(
        (id, nodes) -> {
          if (nodes.size() > 1) {
            duplicates.add(
                "%s is held by %s"
                    .formatted(id, nodes.stream().limit(CheckReport.Findings.LIMIT).toList()));
          }
        });
    return duplicates.findings();
  }

  private List<String> differences(ChassisView view) {
    List<String> found = new ArrayList<>();
    if (view.siteRevision() != orders.siteRevision()) {
      found.add(
          "%s runs revision %d of the site, not %d"
              .formatted(view.chassis(), view.siteRevision(), orders.siteRevision()));
    }
    for (NodeView node : view.nodes()) {
      DeviceId id = held.getOrDefault(node.name(), node.id());
      if (!id.equals(node.id())) {
        found.add(
            "%s holds the ID %s, and the site gives it %s".formatted(node.name(), id, node.id()));
      }
    }
    Set<DeviceName> online =
        view.ports().stream().map(port -> port.port().device()).collect(Collectors.toSet());
    view.switches().stream()
        .filter(each -> each.state() == DeviceState.UNREACHABLE)
        .forEach(each -> found.add(each.name() + " cannot be reached"));
    view.ports().stream()
        .filter(port -> differs(port, online))
        .map(RegionCheck::describe)
        .forEach(found::add);
    return found;
  }

  /** An empty slot is no difference, and nor is a port that an operator or a takeover has shut. */
  private boolean differs(PortView port, Set<DeviceName> online) {
    PortRef peer = port.peer();
    boolean fibre = fibres.containsKey(port.port());
    return switch (port.state()) {
      case UP, DISABLED, FENCED -> false;
      case BRIDGE -> fibre;
      case DOWN -> fibre || (peer != null && online.contains(peer.device()));
      default -> true;
    };
  }

  private static String describe(PortView port) {
    return "%s is %s"
            .formatted(
                port.port(),
                port.state() == PortView.State.BRIDGE
                    ? "not open"
                    : port.state().name().toLowerCase(Locale.ROOT).replace('_', ' '))
        + (port.peer() == null ? "" : ", and should lead to " + port.peer())
        + (port.detail().isEmpty() ? "" : ": " + port.detail());
  }
}
