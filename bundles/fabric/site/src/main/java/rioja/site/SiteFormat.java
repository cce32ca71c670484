package rioja.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rioja.fabric.IdSize;
import rioja.fabric.site.RoutingPolicy;
import rioja.site.Draft.Bay;
import rioja.site.Draft.Board;
import rioja.site.Draft.End;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.IdRange;
import rioja.site.Draft.Lead;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Region;
import rioja.site.Draft.Template;

/** Reads Rioja's own format. The lists of keys here agree with {@code site.schema.json}. */
final class SiteFormat {
  static final int VERSION = 1;
  static final int MOST_ALTERNATIVES = 16;

  static final List<String> SITE_KEYS =
      List.of(
          "format",
          "idSize",
          "linkMode",
          "routing",
          "boards",
          "templates",
          "chassis",
          "fibres",
          "regions",
          NetworkFormat.SECTION,
          ManagementFormat.SECTION);
  static final List<String> BOARD_KEYS =
      List.of("linkMode", "switches", "endpoints", "links", "connectors");
  static final List<String> TEMPLATE_KEYS =
      List.of(
          "linkMode",
          "switches",
          "controllers",
          "endpoints",
          "slots",
          "links",
          "bridges",
          "unmanaged");
  static final List<String> SLOT_KEYS = List.of("board", "base", "step");
  static final List<String> CHASSIS_KEYS = List.of("template", "number", "ids", "unmanaged");
  static final List<String> REGION_KEYS = List.of("chassis");

  private final Faults faults;
  private final Budget budget;
  private final Runs runs;
  private final Map<String, Board> boards = new LinkedHashMap<>();
  private final Map<String, Template> templates = new LinkedHashMap<>();

  SiteFormat(Faults faults, Budget budget) {
    this.faults = faults;
    this.budget = budget;
    this.runs = new Runs(budget);
  }

  Draft read(Node.Mapping root) {
    // First of all, because a newer format's keys are no spelling mistakes.
    root.find("format").ifPresent(SiteFormat::requireKnownVersion);
    Fields site = new Fields(root, "the site", SITE_KEYS, faults);
    faults.attemptEach(List.of("format", "idSize", "templates", "chassis"), site::required);
    faults.refuseIfAny();
    IdSize idSize = idSize(site.required("idSize"));
    RoutingPolicy policy =
        site.optional("routing").map(SiteFormat::policy).orElse(RoutingPolicy.ALL_PAIRS);
    DeviceFormat devices = new DeviceFormat(idSize, runs, faults);
    LinkFormat links = new LinkFormat(runs, null).within(site);
    List<Placement> chassis = new ArrayList<>();
    List<Fibre> fibres = new ArrayList<>();
    List<Region> regions = new ArrayList<>();
    site.eachEntry("boards", entry -> board(entry, devices, links));
    site.eachEntry("templates", entry -> template(entry, idSize, devices, links));
    site.eachEntry("chassis", entry -> chassis.addAll(chassis(entry, idSize)));
    site.eachItem("fibres", item -> fibres.addAll(links.fibres(item)));
    site.eachEntry("regions", entry -> regions.add(region(entry, runs, faults)));
    faults.attempt(() -> ManagementFormat.read(site, faults));
    return new Draft(
        idSize,
        List.copyOf(boards.values()),
        List.copyOf(templates.values()),
        chassis,
        fibres,
        regions,
        NetworkFormat.read(site, runs, faults),
        policy,
        links.inherited());
  }

  /** Needs no other section, since a site's first boards are flashed before it has a template. */
  static Management management(Node.Mapping root, Faults faults) {
    root.find("format").ifPresent(SiteFormat::requireKnownVersion);
    Fields site = new Fields(root, "the site", SITE_KEYS, faults);
    site.required("format");
    return ManagementFormat.read(site, faults);
  }

  private static void requireKnownVersion(Node node) {
    int version = Values.number(node, "'format'", 1, Integer.MAX_VALUE);
    if (version > VERSION) {
      throw new Flaw(
          node.line(), "format %d needs a newer Rioja; this one reads format %d", version, VERSION);
    }
  }

  private static IdSize idSize(Node node) {
    return switch (node.text()) {
      case "8" -> IdSize.BITS_8;
      case "16" -> IdSize.BITS_16;
      default -> throw node.unexpected("an ID size of 8 or 16");
    };
  }

  private static RoutingPolicy policy(Node node) {
    return Stream.of(RoutingPolicy.values())
        .filter(policy -> policy.word().equals(node.text()))
        .findFirst()
        .orElseThrow(() -> node.unexpected("'all-pairs' or 'on-demand'"));
  }

  private void board(Node.Entry entry, DeviceFormat devices, LinkFormat inherited) {
    String name = Runs.name(entry.line(), entry.key());
    budget.spend(entry.line(), 1);
    Board board = Board.empty(name, "board " + name);
    boards.put(name, board);
    Fields fields = new Fields(entry.value(), board.title(), BOARD_KEYS, faults);
    LinkFormat links = inherited.within(fields);
    devices.read(fields, board.parts());
    fields.eachItem("links", item -> board.links().addAll(links.wires(item)));
    fields.eachEntry("connectors", connector -> connectors(connector, board));
  }

  private void connectors(Node.Entry entry, Board board) {
    List<String> names = runs.names(entry);
    List<End> ends = runs.ends(entry.value());
    if (names.size() != ends.size()) {
      throw new Flaw(
          entry.line(), "%d connectors cannot pair up with %d ports", names.size(), ends.size());
    }
    for (int i = 0; i < names.size(); i++) {
      if (board.connectors().put(names.get(i), new Lead(entry.line(), ends.get(i), null)) != null) {
        throw new Flaw(entry.line(), "the connector '%s' is declared twice", names.get(i));
      }
    }
  }

  private void template(
      Node.Entry entry, IdSize idSize, DeviceFormat devices, LinkFormat inherited) {
    String name = Runs.name(entry.line(), entry.key());
    budget.spend(entry.line(), 1);
    Template template = Template.empty(entry.line(), name, "template " + name);
    templates.put(name, template);
    Fields fields = new Fields(entry.value(), template.title(), TEMPLATE_KEYS, faults);
    LinkFormat links = inherited.within(fields);
    devices.read(fields, template.parts());
    fields.eachEntry("slots", slots -> slots(slots, template));
    fields.eachItem("links", item -> template.traces().addAll(links.wires(item)));
    fields.eachItem(
        "bridges",
        item ->
            runs.ends(item)
                .forEach(end -> template.bridges().add(new Lead(item.line(), end, null))));
    template.unmanaged().addAll(unmanaged(fields, idSize));
  }

  private void slots(Node.Entry entry, Template template) {
    List<String> names = runs.names(entry);
    Fields fields = new Fields(entry.value(), "slot " + entry.key(), SLOT_KEYS, faults);
    List<Board> alternatives = alternatives(fields.required("board"));
    int base = Values.number(fields.required("base"), "'base'", 0, 0xFF);
    boolean stepped = names.size() > 1 || fields.optional("step").isPresent();
    int step = stepped ? Values.number(fields.required("step"), "'step'", 0, 0xFF) : 0;
    for (String name : names) {
      if (template.slots().put(name, new Bay(entry.line(), name, alternatives, base)) != null) {
        throw new Flaw(entry.line(), "the slot '%s' is declared twice", name);
      }
      base += step;
    }
  }

  private List<Board> alternatives(Node node) {
    List<Node> names = node.items();
    if (names.isEmpty() || names.size() > MOST_ALTERNATIVES) {
      throw node.unexpected("1 to " + MOST_ALTERNATIVES + " types of board");
    }
    if (names.stream().map(Node::text).distinct().count() < names.size()) {
      throw new Flaw(node.line(), "a type of board is listed twice");
    }
    return names.stream().map(name -> lookUp("board", name, boards)).toList();
  }

  private List<Placement> chassis(Node.Entry entry, IdSize idSize) {
    List<String> names = runs.names(entry);
    Fields fields = new Fields(entry.value(), "chassis " + entry.key(), CHASSIS_KEYS, faults);
    Template template = lookUp("template", fields.required("template"), templates);
    int number = firstNumber(fields.required("number"), names);
    List<IdRange> unmanaged = unmanaged(fields, idSize);
    budget.spend(entry.line(), template.unmanaged().size());
    unmanaged.addAll(template.unmanaged());
    if (idSize == IdSize.BITS_16) {
      fields.forbid("ids", "is only for 8-bit IDs; with 16 bits the number is the high byte");
    } else if (names.size() > 1) {
      throw new Flaw(
          entry.line(), "with 8-bit IDs each chassis needs its own 'ids', so list them one by one");
    }
    List<Placement> placed = new ArrayList<>();
    for (String name : names) {
      IdRange ids =
          idSize == IdSize.BITS_8
              ? Values.range(fields.required("ids"), "an 8-bit ID", 0xFF)
              : Placement.domain(entry.line(), number);
      placed.add(new Placement(entry.line(), name, number++, template, ids, unmanaged));
    }
    return placed;
  }

  /** The chassis of a run count on from it. */
  private static int firstNumber(Node node, List<String> names) {
    int first = Values.number(node, "a chassis number", 1, Placement.HIGHEST_NUMBER);
    int room = Placement.HIGHEST_NUMBER + 1 - first;
    if (names.size() > room) {
      throw new Flaw(
          node.line(),
          "chassis %s would get a number beyond the highest, %d",
          names.get(room),
          Placement.HIGHEST_NUMBER);
    }
    return first;
  }

  private static List<IdRange> unmanaged(Fields owner, IdSize idSize) {
    List<IdRange> ranges = new ArrayList<>();
    int highest = idSize.probe().value();
    owner.eachItem("unmanaged", item -> ranges.add(Values.range(item, "an unmanaged ID", highest)));
    return ranges;
  }

  static Region region(Node.Entry entry, Runs runs, Faults faults) {
    String name = Runs.name(entry.line(), entry.key());
    Node list =
        new Fields(entry.value(), "region " + name, REGION_KEYS, faults).required("chassis");
    List<String> members =
        list.items().stream()
            .flatMap(item -> runs.words(item.line(), item.text()).stream())
            .map(word -> Runs.name(list.line(), word))
            .toList();
    if (members.isEmpty()) {
      throw list.unexpected("at least one chassis");
    }
    return new Region(entry.line(), name, members);
  }

  private static <T> T lookUp(String kind, Node name, Map<String, T> known) {
    T found = known.get(name.text());
    if (found == null) {
      throw new Flaw(name.line(), "%s", Words.unknown(kind, name.text(), known.keySet()));
    }
    return found;
  }
}
