package rioja.cnms.check;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rioja.cnms.plan.Dependencies;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.Reading;

/** The tables and links that were read from a region's switches, joined up. */
final class Hardware {
  /** What becomes of a packet. */
  record Fate(Kind kind, PortRef at) {
    enum Kind {
      ARRIVES,
      /** Enters a chassis that was not read. */
      UNKNOWN,
      DROPPED,
      MISDELIVERED,
      CIRCLES
    }
  }

  /** A switch port at which data can come in. */
  private static final class Ingress {
    final PortRef port;
    final int[] lastIds;
    final int[] firstIds;
    final int[] exits;
    @Nullable DeviceId tracedFor;
    Fate fate;

    Ingress(Reading.Table table) {
      port = table.ingress();
      List<Reading.Run> runs =
          table.runs().stream().sorted(Comparator.comparing(Reading.Run::first)).toList();
      firstIds = runs.stream().mapToInt(run -> run.first().value()).toArray();
      lastIds = runs.stream().mapToInt(run -> run.last().value()).toArray();
      exits = runs.stream().mapToInt(Reading.Run::port).toArray();
      fate = new Fate(Fate.Kind.DROPPED, port);
    }

    Optional<PortRef> exit(DeviceId id) {
      int found = Arrays.binarySearch(lastIds, id.value());
      int run = found < 0 ? -found - 1 : found;
      return run < exits.length && firstIds[run] <= id.value()
          ? Optional.of(port.device().port(exits[run]))
          : Optional.empty();
    }
  }

  private final Map<PortRef, Ingress> ingresses = new HashMap<>();
  private final Map<PortRef, PortRef> links = new HashMap<>();
  private final Set<DeviceName> switches = new HashSet<>();
  private final Set<ChassisName> read = new HashSet<>();
  private final Dependencies dependencies = new Dependencies();

  void add(Reading reading) {
    read.add(reading.view().chassis());
    reading.view().switches().forEach(each -> switches.add(each.name()));
    reading.tables().forEach(table -> ingresses.put(table.ingress(), new Ingress(table)));
    for (PortView port : reading.view().ports()) {
      if (port.peer() != null && port.carriesData()) {
        links.put(port.port(), port.peer());
      }
    }
  }

  /** The dependencies of all packets that were followed. */
  Dependencies dependencies() {
    return dependencies;
  }

  /** Follows a packet from a switch port. It is quickest to ask about one endpoint at a time. */
  Fate follow(PortRef from, NodeView to) {
    Ingress at = ingresses.get(from);
    if (at == null) {
      return new Fate(Fate.Kind.DROPPED, from);
    }
    if (!to.id().equals(at.tracedFor)) {
      at.tracedFor = to.id();
      at.fate = new Fate(Fate.Kind.CIRCLES, from);
      at.fate =
          at.exit(to.id())
              .map(out -> leave(from, out, to))
              .orElseGet(() -> new Fate(Fate.Kind.DROPPED, from));
    }
    return at.fate;
  }

  private Fate leave(PortRef in, PortRef out, NodeView to) {
    PortRef next = links.get(out);
    if (next == null) {
      return new Fate(Fate.Kind.DROPPED, out);
    }
    if (ingresses.containsKey(next)) {
      Optional.ofNullable(links.get(in)).ifPresent(before -> dependencies.add(before, out));
      return follow(next, to);
    }
    if (next.device().equals(to.name())) {
      return new Fate(Fate.Kind.ARRIVES, out);
    }
    if (!read.contains(next.device().chassis())) {
      return new Fate(Fate.Kind.UNKNOWN, out);
    }
    return new Fate(
        switches.contains(next.device()) ? Fate.Kind.DROPPED : Fate.Kind.MISDELIVERED, out);
  }
}
