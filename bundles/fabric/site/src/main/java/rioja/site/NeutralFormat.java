package rioja.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.fabric.IdSize;
import rioja.fabric.LinkMode;
import rioja.fabric.site.RoutingPolicy;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Region;

/** Reads a neutral fabric: flat lists of switches, endpoints and links, with full names. */
final class NeutralFormat {
  /** What a dump adds to a fabric. It is skipped, as are the dump's IDs. */
  static final String TABLES = "tables";

  static final LinkMode MODE = new LinkMode(2, 5);

  private static final String REGIONS = "regions";

  /** The keys that both formats have, which therefore tell neither from the other. */
  private static final List<String> SHARED = List.of(REGIONS, NetworkFormat.SECTION);

  private static final List<String> KEYS =
      List.of("switches", "endpoints", "links", REGIONS, NetworkFormat.SECTION, TABLES);
  private static final Pattern CHASSIS = Pattern.compile("c(0|[1-9][0-9]{0,2})");

  private final Faults faults;
  private final Runs runs;
  private final Map<String, NeutralChassis> chassis = new TreeMap<>(NeutralChassis.BY_NUMBER);
  private final List<Fibre> fibres = new ArrayList<>();

  NeutralFormat(Faults faults, Budget budget) {
    this.faults = faults;
    this.runs = new Runs(budget);
  }

  static boolean describes(Node.Mapping root) {
    return hasAny(root, KEYS) && !hasAny(root, SiteFormat.SITE_KEYS);
  }

  private static boolean hasAny(Node.Mapping root, List<String> keys) {
    return keys.stream().anyMatch(key -> !SHARED.contains(key) && root.find(key).isPresent());
  }

  Draft read(Node.Mapping root) {
    Fields fabric = new Fields(root, "the neutral fabric", KEYS, faults);
    faults.attemptEach(fabric.required("switches").items(), this::readSwitch);
    faults.attemptEach(fabric.required("endpoints").items(), this::readEndpoint);
    faults.refuseIfAny();
    chassis.values().forEach(NeutralChassis::seatDevices);
    faults.attemptEach(fabric.required("links").items(), this::readLink);
    List<Region> regions = new ArrayList<>();
    fabric.eachEntry(REGIONS, entry -> regions.add(SiteFormat.region(entry, runs, faults)));
    List<Placement> placed = chassis.values().stream().map(NeutralChassis::placement).toList();
    return new Draft(
        IdSize.BITS_16,
        chassis.values().stream().flatMap(NeutralChassis::boards).toList(),
        placed.stream().map(Placement::template).toList(),
        placed,
        fibres,
        regions,
        NetworkFormat.read(fabric, runs, faults),
        RoutingPolicy.ALL_PAIRS,
        MODE);
  }

  private void readSwitch(Node node) {
    Fields fields = new Fields(node, "a switch", List.of("name", "ports"), faults);
    Node name = fields.required("name");
    Fibre.Side device = device(name);
    String what = "the ports of " + name.text() + ", a CPS switch,";
    int ports = Values.number(fields.required("ports"), what, 1, ChipModel.CPS_1848.ports().size());
    chassisOf(device, name.line()).declare(name.line(), device.end(), ports);
  }

  private void readEndpoint(Node node) {
    Node name = new Fields(node, "an endpoint", List.of("name", "id"), faults).required("name");
    Fibre.Side device = device(name);
    chassisOf(device, name.line()).declare(name.line(), device.end(), NeutralChassis.ENDPOINT);
  }

  private static Fibre.Side device(Node name) {
    Fibre.Side device = LinkFormat.side(name.line(), name.text());
    if (device.end().hasPort()) {
      throw name.unexpected("a device such as c0/sw0 or c0/s3/ep0");
    }
    return device;
  }

  private NeutralChassis chassisOf(Fibre.Side device, int line) {
    Matcher name = CHASSIS.matcher(device.chassis());
    if (!name.matches() || Integer.parseInt(name.group(1)) >= Placement.HIGHEST_NUMBER) {
      throw new Flaw(
          line,
          "the chassis of a neutral fabric are named c0 to c%d, not '%s'",
          Placement.HIGHEST_NUMBER - 1,
          device.chassis());
    }
    int number = Integer.parseInt(name.group(1)) + 1;
    return chassis.computeIfAbsent(device.chassis(), key -> new NeutralChassis(line, key, number));
  }

  private void readLink(Node node) {
    if (node.items().size() != 2) {
      throw node.unexpected("a link such as [\"c0/sw0:0\", \"c0/ep0:0\"]");
    }
    Fibre.Side a = port(node.items().get(0));
    Fibre.Side b = port(node.items().get(1));
    if (a.chassis().equals(b.chassis())) {
      chassisOf(a, node.line()).link(node.line(), a.end(), b.end());
    } else {
      fibres.add(new Fibre(node.line(), a, b, MODE));
    }
  }

  private Fibre.Side port(Node node) {
    Fibre.Side port = LinkFormat.side(node.line(), node.text());
    if (!port.end().hasPort()) {
      throw node.unexpected("a port such as c0/sw0:3");
    }
    NeutralChassis owner = chassis.get(port.chassis());
    if (owner == null || !owner.hasDeviceOf(port.end())) {
      throw new Flaw(node.line(), "unknown device in %s", Words.quote(node.text()));
    }
    return port;
  }
}
