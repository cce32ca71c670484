package rioja.cli.topology;

import java.io.StringWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import rioja.cli.Table;
import rioja.cli.topology.Layout.Box;
import rioja.cli.topology.Snapshot.Cable;
import rioja.cli.topology.Snapshot.Position;
import rioja.fabric.PortRef;
import rioja.fabric.nms.DeviceState;

/** Draws a snapshot. Trouble is dashed as well as coloured, and each part has a tooltip. */
final class Svg {
  private static final String STYLE =
      """
      text {font: 11px monospace; fill: #222}
      .device text {text-anchor: middle}
      .page {fill: #fff}
      .frame {fill: #000; fill-opacity: .03; stroke: #aaa}
      .device rect {fill: #fff; stroke: #222}
      .switch rect {fill: #dbe7f5}
      .controller rect {stroke-width: 2.5}
      path {fill: none; stroke: #567}
      .trouble rect, .trouble path {stroke: #c22; stroke-dasharray: 5 3}
      .trouble text {fill: #c22}
      """;

  /** The room beside the chassis, through which the fibres run. */
  private static final int DUCT = 140;

  private static final int LANES = 8;
  private static final int BEND = 14;

  private final XMLStreamWriter xml;
  private final Layout layout;
  private int fibres;

  private Svg(XMLStreamWriter xml, Layout layout) {
    this.xml = xml;
    this.layout = layout;
  }

  static String of(Snapshot snapshot) throws XMLStreamException {
    StringWriter text = new StringWriter();
    XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
    new Svg(xml, new Layout(snapshot)).draw(snapshot);
    xml.close();
    return text.toString();
  }

  private void draw(Snapshot snapshot) throws XMLStreamException {
    Box page = new Box(0, 0, layout.right() + DUCT, layout.bottom());
    open(
        "svg",
        "xmlns",
        "http://www.w3.org/2000/svg",
        "width",
        page.width(),
        "height",
        page.height());
    xml.writeAttribute("viewBox", "0 0 " + page.width() + " " + page.height());
    element("style", STYLE);
    rectangle(page, "page", 0);
    for (Layout.Frame frame : layout.frames) {
      rectangle(frame.box(), "frame", 0);
      element("text", frame.title(), "x", frame.box().x() + 6, "y", frame.box().bottom() - 6);
    }
    for (Cable link : snapshot.links()) {
      link(link);
    }
    for (Position device : snapshot.positions().toList()) {
      device(device);
    }
    close();
  }

  private void device(Position device) throws XMLStreamException {
    Box box = Objects.requireNonNull(layout.devices.get(device.name()));
    boolean online = device.state() == DeviceState.ONLINE;
    String kind = device instanceof Snapshot.Node node ? Table.show(node.kind()) : "switch";
    String state = Table.show(device.state());
    open("g", "class", "device " + kind + (online ? "" : " trouble"));
    element(
        "title",
        "%s: %s, %s %s".formatted(device.name(), state, device.summary(), device.label()).strip());
    rectangle(box, "body", device instanceof Snapshot.Node ? 10 : 0);
    element("text", device.name().device(), "x", box.centre(), "y", box.y() + Layout.LINE);
    element(
        "text",
        online ? device.summary() : state,
        "x",
        box.centre(),
        "y",
        box.y() + 2 * Layout.LINE);
    close();
  }

  private void link(Cable link) throws XMLStreamException {
    List<Box> ends =
        link.ends()
            .map(end -> layout.devices.get(end.device()))
            .filter(Objects::nonNull)
            .sorted(Comparator.comparingInt(Box::y).thenComparingInt(Box::x))
            .toList();
    if (!ends.isEmpty()) {
      open("g", "class", link.sound() ? "link" : "link trouble");
      element("title", link.name() + ": " + link.summary());
      element("path", "", "d", course(link, ends.get(0), ends.get(ends.size() - 1)));
      close();
    }
  }

  /** Parallel links are set apart by their ports' numbers. */
  private String course(Cable link, Box upper, Box lower) {
    int shift = link.ends().mapToInt(PortRef::number).max().orElse(0) % 8 * 3 - 10;
    if (upper.equals(lower)) {
      return path("M", upper.right(), upper.middle() + shift, "l", 2 * BEND, -BEND);
    }
    if (link.ends().map(end -> end.device().chassis()).distinct().count() > 1) {
      int lane = fibres++ % LANES;
      int duct = layout.right() + DUCT * (lane + 1) / (LANES + 1);
      int drop = BEND + 4 * lane;
      return path(
          "M",
          upper.right(),
          upper.bottom(),
          "l",
          drop,
          drop,
          "H",
          duct,
          "V",
          lower.y() - drop,
          "H",
          lower.right() + drop,
          "L",
          lower.right(),
          lower.y());
    }
    if (upper.y() == lower.y()) {
      int between = (upper.centre() + lower.centre()) / 2;
      return path(
          "M",
          upper.centre(),
          upper.y(),
          "Q",
          between,
          upper.y() - 4 * BEND + 3 * shift,
          lower.centre(),
          lower.y());
    }
    if (link.ends().map(end -> end.device().slot()).distinct().count() == 1
        && link.a().device().slot().isPresent()) {
      return path(
          "M", upper.x(), upper.middle(), "h", -BEND / 2, "V", lower.middle(), "H", lower.x());
    }
    return path(
        "M", upper.centre() + shift, upper.bottom(), "L", lower.centre() + shift, lower.y());
  }

  private static String path(Object... steps) {
    return Stream.of(steps).map(String::valueOf).collect(Collectors.joining(" "));
  }

  private void rectangle(Box box, String style, int radius) throws XMLStreamException {
    element(
        "rect",
        "",
        "class",
        style,
        "x",
        box.x(),
        "y",
        box.y(),
        "width",
        box.width(),
        "height",
        box.height(),
        "rx",
        radius);
  }

  private void element(String name, String text, Object... attributes) throws XMLStreamException {
    open(name, attributes);
    xml.writeCharacters(Table.printable(text).replaceAll("[\uFFFE\uFFFF]", " "));
    close();
  }

  /** The attributes are names and values in turn. */
  private void open(String name, Object... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
    }
  }

  private void close() throws XMLStreamException {
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }
}
