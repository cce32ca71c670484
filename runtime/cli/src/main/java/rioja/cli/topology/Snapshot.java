package rioja.cli.topology;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cli.Table;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.Device;
import rioja.http.documents.Silence;

/**
 * Every position and link of some chassis, present or not. It is the JSON of {@code topology}.
 *
 * @param silent the chassis whose part is stale or missing
 */
record Snapshot(
    int format,
    String kind,
    List<Switch> switches,
    List<Node> nodes,
    List<Cable> links,
    List<Silence> silent) {
  static final int FORMAT = 1;
  static final String KIND = "topology";
  static final Snapshot EMPTY = new Snapshot(List.of(), List.of(), List.of(), List.of());

  sealed interface Position {
    DeviceName name();

    String label();

    DeviceState state();

    /** Its chip or its ID. */
    String summary();
  }

  record Switch(DeviceName name, String label, String chip, DeviceState state) implements Position {
    Switch {
      Stream.of(name, label, chip, state).forEach(Objects::requireNonNull);
    }

    @Override
    public String summary() {
      return chip;
    }
  }

  record Node(DeviceName name, String label, DeviceId id, Device.Kind kind, DeviceState state)
      implements Position {
    Node {
      Stream.of(name, label, id, kind, state).forEach(Objects::requireNonNull);
    }

    @Override
    public String summary() {
      return id.toString();
    }
  }

  /**
   * A link or a fibre, with the lesser end first.
   *
   * @param b null if the site expects no cable at {@code a}
   * @param mode null while it is down, or where a site takes any
   */
  record Cable(PortRef a, @Nullable PortRef b, PortView.State state, @Nullable LinkMode mode) {
    Cable {
      requireNonNull(a);
      requireNonNull(state);
      if (b != null && b.compareTo(a) < 0) {
        PortRef first = b;
        b = a;
        a = first;
      }
    }

    Stream<PortRef> ends() {
      return Stream.concat(Stream.of(a), Stream.ofNullable(b));
    }

    String name() {
      return a + " - " + (b == null ? "?" : b);
    }

    /** A fibre that waits for a charter is as it should be. */
    boolean sound() {
      return state == PortView.State.UP || state == PortView.State.BRIDGE;
    }

    /** Such as {@code degraded, 1x 5 Gbaud}. */
    String summary() {
      return Table.show(state) + (mode == null ? "" : ", " + mode);
    }
  }

  Snapshot {
    switches = List.copyOf(switches);
    nodes = List.copyOf(nodes);
    links = List.copyOf(links);
    silent = List.copyOf(silent);
  }

  Snapshot(List<Switch> switches, List<Node> nodes, List<Cable> links, List<Silence> silent) {
    this(FORMAT, KIND, switches, nodes, links, silent);
  }

  Stream<Position> positions() {
    return Stream.concat(switches.stream(), nodes.stream());
  }

  List<ChassisName> chassis() {
    return Stream.concat(
            positions().map(each -> each.name().chassis()), silent.stream().map(Silence::chassis))
        .distinct()
        .toList();
  }

  /** Some chassis, with the fibres that leave them. */
  Snapshot only(Predicate<ChassisName> wanted) {
    return new Snapshot(
        switches.stream().filter(each -> wanted.test(each.name().chassis())).toList(),
        nodes.stream().filter(each -> wanted.test(each.name().chassis())).toList(),
        links.stream()
            .filter(link -> link.ends().anyMatch(end -> wanted.test(end.device().chassis())))
            .toList(),
        silent.stream().filter(each -> wanted.test(each.chassis())).toList());
  }
}
