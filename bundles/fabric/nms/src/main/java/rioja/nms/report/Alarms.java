package rioja.nms.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.cluster.records.Alarm;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;

/** What is wrong in a view. An empty slot is not, and neither is a port that an operator shut. */
public final class Alarms {
  private static final int NAMES_LISTED = 8;

  private Alarms() {}

  public static List<Alarm> of(ChassisView view) {
    Set<DeviceName> online = new HashSet<>();
    view.switches().stream()
        .filter(s -> s.state() == DeviceState.ONLINE)
        .forEach(s -> online.add(s.name()));
    List<Alarm> alarms = new ArrayList<>();
    Links.of(view).forEach(port -> ofLink(port, online).ifPresent(alarms::add));
    Set<PortRef> up =
        view.ports().stream()
            .filter(PortView::carriesData)
            .map(PortView::port)
            .collect(Collectors.toSet());
    view.nodes().stream()
        .filter(node -> node.state() == DeviceState.UNRESPONSIVE && up.contains(node.attachment()))
        .forEach(
            node ->
                alarms.add(
                    new Alarm(
                        "unresponsive",
                        node.name().text(),
                        "answers no maintenance request; its routes are kept")));
    unreachable(view).ifPresent(alarms::add);
    cutOff(view).ifPresent(alarms::add);
    return alarms;
  }

  private static Optional<Alarm> ofLink(PortView port, Set<DeviceName> online) {
    PortRef peer = port.peer();
    String subject = port.port().toString();
    return switch (port.state()) {
      case DOWN ->
          shouldBeUp(port, online)
              ? Optional.of(new Alarm("link-down", subject, "the link to " + peer + " is down"))
              : Optional.empty();
      case DEGRADED -> Optional.of(new Alarm("link-degraded", subject, port.detail()));
      case UNRESPONSIVE -> Optional.of(new Alarm("unresponsive", subject, port.detail()));
      case UNEXPECTED -> Optional.of(new Alarm("unexpected", subject, port.detail()));
      case NO_DRIVER -> Optional.of(new Alarm("driver-missing", subject, port.detail()));
      case QUARANTINED -> Optional.of(new Alarm("quarantined", subject, port.detail()));
      case UP, DISABLED, FENCED, BRIDGE -> Optional.empty();
    };
  }

  private static boolean shouldBeUp(PortView port, Set<DeviceName> online) {
    PortRef peer = port.peer();
    return peer != null
        && (online.contains(peer.device())
            || onOneBoard(port.port(), peer)
            || Links.leavesChassis(port));
  }

  private static Optional<Alarm> cutOff(ChassisView view) {
    List<ChassisName> cutOff = view.bridging().cutOff();
    String message = "the charter leaves some senders no route to " + listed(cutOff);
    return Optional.of(new Alarm("cut-off", view.chassis().text(), message))
        .filter(alarm -> !cutOff.isEmpty());
  }

  private static String listed(List<?> names) {
    String more = names.size() > NAMES_LISTED ? " and more" : "";
    return names.stream()
            .limit(NAMES_LISTED)
            .map(Object::toString)
            .collect(Collectors.joining(", "))
        + more;
  }

  private static boolean onOneBoard(PortRef a, PortRef b) {
    return a.device().slot().isPresent() && a.device().slot().equals(b.device().slot());
  }

  private static Optional<Alarm> unreachable(ChassisView view) {
    List<String> switches =
        view.switches().stream()
            .filter(s -> s.state() == DeviceState.UNREACHABLE)
            .map(s -> s.name().text())
            .toList();
    if (switches.isEmpty()) {
      return Optional.empty();
    }
    boolean anyNode =
        view.nodes().stream().anyMatch(node -> node.state() == DeviceState.UNREACHABLE);
    return Optional.of(
        new Alarm(
            "unreachable",
            view.chassis().text(),
            "no way leads to "
                + listed(switches)
                + (anyNode ? "; `rioja nodes` lists the nodes cut off" : "")));
  }
}
