package rioja.cli.topology;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cli.Table;
import rioja.cli.topology.Snapshot.Cable;
import rioja.cli.topology.Snapshot.Position;
import rioja.fabric.PortRef;
import rioja.fabric.nms.DeviceState;

/** A snapshot in Graphviz's language, with a cluster for each chassis and slot. */
final class Dot {
  private final StringBuilder text = new StringBuilder();

  private Dot() {}

  static String of(Snapshot snapshot) {
    Dot dot = new Dot();
    dot.line(0, "graph topology {");
    // What has no line of its own is the far end of a fibre, in a chassis that is not shown.
    dot.line(1, "node [shape=plaintext, fontname=sans, fontsize=10]");
    dot.line(1, "edge [fontname=sans, fontsize=8]");
    dot.line(1, "graph [fontname=sans, ranksep=1.2]");
    Shelf.of(snapshot).forEach(dot::chassis);
    snapshot.links().forEach(dot::link);
    dot.line(0, "}");
    return dot.text.toString();
  }

  private void chassis(Shelf shelf) {
    cluster(1, shelf.name().text(), shelf.title());
    shelf.switches().forEach(each -> device(2, each));
    shelf.nodes().forEach(each -> device(2, each));
    shelf
        .slots()
        .forEach(
            (slot, devices) -> {
              cluster(2, slot.text(), slot.text());
              devices.forEach(each -> device(3, each));
              line(2, "}");
            });
    line(1, "}");
  }

  private void cluster(int depth, String name, String title) {
    line(depth, "subgraph " + quoted("cluster " + name) + " {");
    line(depth + 1, "label=" + quoted(title));
  }

  private void device(int depth, Position device) {
    boolean online = device.state() == DeviceState.ONLINE;
    String label =
        Stream.of(
                device.name().device(),
                device.summary(),
                Table.printable(device.label()),
                online ? "" : Table.show(device.state()))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n"));
    line(
        depth,
        "%s [shape=%s, label=%s%s]"
            .formatted(
                quoted(device.name().text()),
                device instanceof Snapshot.Switch ? "box" : "ellipse",
                quoted(label),
                online ? "" : ", style=dashed"));
  }

  private void link(Cable link) {
    PortRef far = link.b();
    String farName = far == null ? "unknown at " + link.a() : far.device().text();
    line(
        1,
        "%s -- %s [taillabel=%s, headlabel=%s, tooltip=%s%s]"
            .formatted(
                quoted(link.a().device().text()),
                quoted(farName),
                link.a().number(),
                far == null ? quoted("") : far.number(),
                quoted(link.name() + ": " + link.summary()),
                link.sound() ? "" : ", style=dashed, color=red, label=" + quoted(link.summary())));
  }

  /** Graphviz reads entities and backslashes in a label. */
  private static String quoted(String words) {
    String escaped =
        words
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("&", "&amp;")
            .replace("\n", "\\n");
    return '"' + escaped + '"';
  }

  private void line(int depth, String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
