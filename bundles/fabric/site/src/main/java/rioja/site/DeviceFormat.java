package rioja.site;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.TableShape;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.Part;
import rioja.site.Draft.SwitchPart;

/** Reads the switches, controllers and endpoints of boards and templates. */
final class DeviceFormat {
  static final List<String> SWITCH_KEYS =
      List.of("chip", "ports", "label", "identity", "tableLimit", "registerMap");
  static final List<String> ENDPOINT_KEYS = List.of("id", "label", "identity", "fixed");
  static final List<String> CONTROLLER_KEYS = List.of("id", "label", "identity");

  private final IdSize idSize;
  private final Runs runs;
  private final Faults faults;

  DeviceFormat(IdSize idSize, Runs runs, Faults faults) {
    this.idSize = idSize;
    this.runs = runs;
    this.faults = faults;
  }

  void read(Fields owner, Map<String, Part> parts) {
    owner.eachEntry("switches", entry -> switches(entry, parts));
    owner.eachEntry("controllers", entry -> endpoints(entry, true, parts));
    owner.eachEntry("endpoints", entry -> endpoints(entry, false, parts));
  }

  /** Adds a device, unless its name is taken. */
  static void declare(Part part, Map<String, Part> parts) {
    Part first = parts.putIfAbsent(part.name(), part);
    if (first != null) {
      throw new Flaw(
          part.line(), "the name '%s' is used twice, also at line %d", part.name(), first.line());
    }
  }

  private void switches(Node.Entry entry, Map<String, Part> parts) {
    List<String> names = runs.names(entry);
    Fields fields =
        Fields.withShorthand(entry.value(), "switch " + entry.key(), SWITCH_KEYS, faults);
    ChipModel model = model(fields);
    List<Integer> ports =
        fields.optional("ports").map(node -> ports(node, model.ports())).orElse(model.ports());
    if (!model.ports().containsAll(ports)) {
      throw new Flaw(
          fields.required("ports").line(),
          "a %s has ports %s, not %s",
          model.chip().name(),
          ChipModel.describe(model.ports()),
          ChipModel.describe(ports.stream().filter(p -> !model.ports().contains(p)).toList()));
    }
    for (String name : names) {
      declare(new SwitchPart(entry.line(), name, label(fields), model, ports), parts);
    }
  }

  private ChipModel model(Fields fields) {
    Node name = fields.required("chip");
    if (!name.text().equalsIgnoreCase(Chip.STANDARD)) {
      ChipModel model = ChipModel.named(name);
      Stream.of("identity", "tableLimit", "registerMap")
          .forEach(key -> fields.forbid(key, "is only for 'chip: standard'"));
      return model;
    }
    DeviceId highest =
        fields
            .optional("tableLimit")
            .map(limit -> new DeviceId(Values.number(limit, "'tableLimit'", 0, 0xFFFF)))
            .orElse(idSize.probe());
    RegisterMap layout =
        fields.optional("registerMap").map(DeviceFormat::layout).orElse(RegisterMap.USUAL_MAP_I);
    return ChipModel.standard(
        new Chip(Chip.STANDARD, identity(fields), new TableShape.Flat(highest), layout),
        ports(fields.required("ports"), ChipModel.first(ChipModel.MOST_PORTS)));
  }

  private static RegisterMap layout(Node node) {
    return switch (node.text().toUpperCase(Locale.ROOT)) {
      case "I" -> RegisterMap.USUAL_MAP_I;
      case "II" -> RegisterMap.USUAL_MAP_II;
      default -> throw node.unexpected("register map I or II");
    };
  }

  /** A range, a list of numbers and ranges, or a count of the first ports that are offered. */
  private static List<Integer> ports(Node node, List<Integer> offered) {
    if (node instanceof Node.Scalar one && !one.value().matches(".+(\\.\\.|-).*")) {
      return offered.subList(0, Values.number(node, "the count of ports", 1, offered.size()));
    }
    NavigableSet<Integer> ports = new TreeSet<>();
    for (Node item : node.items()) {
      Values.range(item, "a port", ChipModel.MOST_PORTS - 1).values().forEach(ports::add);
    }
    if (ports.isEmpty()) {
      throw node.unexpected("at least one port");
    }
    return List.copyOf(ports);
  }

  private void endpoints(Node.Entry entry, boolean controller, Map<String, Part> parts) {
    List<String> names = runs.names(entry);
    Fields fields =
        controller
            ? Fields.withShorthand(
                entry.value(), "controller " + entry.key(), CONTROLLER_KEYS, faults)
            : Fields.withShorthand(entry.value(), "endpoint " + entry.key(), ENDPOINT_KEYS, faults);
    int id = Values.number(fields.required("id"), "an ID within a chassis", 0, 0xFF);
    boolean fixed = !controller && fields.optional("fixed").map(Values::truth).orElse(false);
    if (fixed) {
      fields.forbid("identity", "cannot be checked, as a fixed endpoint is never read");
    }
    Device.Kind payload = fixed ? Device.Kind.FIXED : Device.Kind.PAYLOAD;
    Device.Kind kind = controller ? Device.Kind.CONTROLLER : payload;
    for (String name : names) {
      declare(
          new EndpointPart(entry.line(), name, label(fields), id++, kind, identity(fields)), parts);
    }
  }

  private static String label(Fields fields) {
    return fields.unlessBlank("label").map(Values::label).orElse("");
  }

  private static @Nullable Identity identity(Fields fields) {
    return fields.optional("identity").map(Values::identity).orElse(null);
  }
}
