package rioja.site;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.platform.BoardName;
import rioja.site.Management.Address;
import rioja.site.Management.Member;

/** Reads a site file's section on the boards' Ethernet. */
final class ManagementFormat {
  static final String SECTION = "management";
  static final List<String> KEYS = List.of("addresses", "gateway", "interface", "etcd");
  private static final int MOST_MEMBERS = 7;
  private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
  private static final String IP = OCTET + "(?:\\." + OCTET + "){3}";
  private static final String NAME = "[A-Za-z][A-Za-z0-9.-]{0,252}";
  private static final Pattern FIXED = Pattern.compile("(" + IP + ")/([1-9]|[12][0-9]|3[0-2])");

  private ManagementFormat() {}

  static Management read(Fields site, Faults faults) {
    Optional<Node> section = site.unlessBlank(SECTION);
    if (section.isEmpty()) {
      return Management.UNSTATED;
    }
    Fields fields = new Fields(section.get(), SECTION, KEYS, faults);
    Map<BoardName, Address> addresses = new LinkedHashMap<>();
    fields.eachEntry("addresses", entry -> list(entry, addresses));
    return new Management(
        fields
            .optional("interface")
            .map(node -> spelt(node, "[A-Za-z0-9_.-]{1,15}", "an interface such as eth0"))
            .orElse(Management.UNSTATED.port()),
        fields.optional("gateway").map(node -> spelt(node, IP, "an address such as 10.0.0.1")),
        addresses,
        fields.unlessBlank("etcd").map(node -> clusters(node, addresses)).orElse(Map.of()));
  }

  private static void list(Node.Entry entry, Map<BoardName, Address> addresses) {
    Address address = address(entry.value());
    addresses.forEach(
        (other, taken) -> {
          if (taken.host().equalsIgnoreCase(address.host())) {
            throw new Flaw(entry.line(), "%s is the address of %s already", taken.host(), other);
          }
        });
    try {
      addresses.put(new BoardName(entry.key()), address);
    } catch (IllegalArgumentException e) {
      throw new Flaw(entry.line(), "%s is no board such as c0/ctl0", Words.quote(entry.key()));
    }
  }

  private static Address address(Node node) {
    Matcher fixed = FIXED.matcher(node.text());
    return fixed.matches()
        ? new Management.Fixed(fixed.group(1), Integer.parseInt(fixed.group(2)))
        : new Management.Named(
            spelt(node, NAME, "an address with its prefix, such as 10.0.0.11/24, or a host name"));
  }

  private static Map<String, List<Member>> clusters(Node node, Map<BoardName, Address> boards) {
    if (!(node instanceof Node.Mapping regions)) {
      return Map.of(Management.ANY_REGION, members(node, boards));
    }
    Map<String, List<Member>> clusters = new LinkedHashMap<>();
    for (Node.Entry region : regions.entries()) {
      clusters.put(Runs.name(region.line(), region.key()), members(region.value(), boards));
    }
    return clusters;
  }

  private static List<Member> members(Node list, Map<BoardName, Address> boards) {
    if (list.items().isEmpty() || list.items().size() > MOST_MEMBERS) {
      throw list.unexpected("1 to " + MOST_MEMBERS + " members of etcd");
    }
    List<Member> members = list.items().stream().map(item -> member(item, boards)).toList();
    if (Set.copyOf(members).size() < members.size()) {
      throw new Flaw(list.line(), "a member of etcd is listed twice");
    }
    if (members.stream().map(Object::getClass).distinct().count() > 1) {
      throw new Flaw(list.line(), "the members of one etcd are either all boards or all URLs");
    }
    return members;
  }

  private static Member member(Node node, Map<BoardName, Address> boards) {
    for (BoardName board : boards.keySet()) {
      if (board.text().equals(node.text())) {
        return new Management.OnBoard(board);
      }
    }
    String url = "https://(?:%s|%s):[0-9]{1,5}".formatted(IP, NAME);
    String wanted = "a board from 'addresses', or a URL such as https://etcd0:2379";
    return new Management.Elsewhere(URI.create(spelt(node, url, wanted)));
  }

  private static String spelt(Node node, String pattern, String wanted) {
    if (!node.text().matches(pattern)) {
      throw node.unexpected(wanted);
    }
    return node.text();
  }
}
