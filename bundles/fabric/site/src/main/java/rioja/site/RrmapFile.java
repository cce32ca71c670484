package rioja.site;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rioja.fabric.IdSize;
import rioja.fabric.LinkMode;
import rioja.site.Draft.End;

/** What an RRMAP {@code fmd.conf} states, as far as a site file has a place for it. */
final class RrmapFile {
  private static final List<String> STATEMENTS =
      List.of(
          "DEV_DIR",
          "DEV_DIR_MTX",
          "MPORT",
          "MASTER_INFO",
          "AUTO",
          "AUTO16",
          "ENDPOINT",
          "SWITCH",
          "CONNECT",
          "EOF");
  private static final List<String> SWITCH_ROWS =
      List.of("PORT", "ROUTING_TABLE", "DFLTPORT", "DESTID", "RANGE", "MCMASK", "END");
  private static final List<String> SIZES = List.of("dev08", "dev16", "dev32");
  private static final List<String> WIDTHS = List.of("1x", "2x", "4x", "1x_l0", "1x_l1", "1x_l2");

  /** In the order of {@link LinkMode#RATES}. */
  private static final List<String> RATES =
      List.of("1p25", "2p5", "3p125", "5p0", "6p25", "10p3", "12p5");

  private static final List<String> ROUTE_WORDS = List.of("NEXT_BYTE", "DEFAULT", "DROP");
  private static final int HIGHEST_PORT = ChipModel.MOST_PORTS - 1;
  private static final long HIGHEST_WORD = 0xFFFF_FFFFL;

  record Master(int line, IdSize size, int id) {}

  record Port(int line, LinkMode mode) {}

  record Endpoint(int line, String name, LinkMode mode, Map<IdSize, Integer> ids) {}

  record Switch(int line, String type, String name, SortedMap<Integer, Port> ports) {}

  record Cable(int line, End a, End b) {}

  final List<Endpoint> endpoints = new ArrayList<>();
  final List<Switch> switches = new ArrayList<>();
  final List<Cable> cables = new ArrayList<>();

  /** The first line of each kind of thing that is left out. */
  final Map<Omission, Integer> omissions = new EnumMap<>(Omission.class);

  private final RrmapWords words;
  private @Nullable Master master;

  RrmapFile(RrmapWords words) {
    this.words = words;
    while (!words.ended() && !words.skip("EOF")) {
      statement(words.oneOf("statement", STATEMENTS));
    }
    if (!words.ended()) {
      omit(Omission.AFTER_EOF);
    }
  }

  Optional<Master> master() {
    return Optional.ofNullable(master);
  }

  private void statement(String keyword) {
    switch (keyword) {
      case "MPORT" -> mport();
      case "MASTER_INFO" -> masterInfo();
      case "AUTO", "AUTO16" -> omit(Omission.AUTO);
      case "ENDPOINT" -> endpoint();
      case "SWITCH" -> aSwitch();
      case "CONNECT" -> cables.add(new Cable(words.line(), end(), end()));
      default -> {
        omit(Omission.DAEMON);
        words.next("a name");
      }
    }
  }

  private void mport() {
    omit(Omission.MPORT);
    words.decimal("the mport's number", 0xFF);
    words.oneOf("role", List.of("master", "slave"));
    words.oneOf("address size", List.of("mem34", "mem50", "mem66"));
    ids();
  }

  private void masterInfo() {
    int line = words.line();
    if (master != null) {
      throw new Flaw(line, "MASTER_INFO is given twice, also at line %d", master.line());
    }
    IdSize size =
        size().orElseThrow(() -> new Flaw(line, "Rioja's IDs have 8 or 16 bits; dev32 has 32"));
    master = new Master(line, size, (int) words.hex("the master's ID", size.probe().value()));
    words.decimal("a channel", 0xFFFF);
    omit(Omission.DAEMON);
  }

  private void endpoint() {
    int line = words.line();
    String name = name();
    words.oneOf("word", List.of("PORT"));
    if (words.decimal("a port", HIGHEST_PORT) != 0) {
      throw new Flaw(words.line(), "an endpoint has only port 0");
    }
    tag();
    endpoints.add(new Endpoint(line, name, linkSettings(), ids()));
    if (words.skip("PORT")) {
      throw new Flaw(words.line(), "an endpoint has only one port");
    }
    words.oneOf("word", List.of("PEND"));
  }

  private void aSwitch() {
    Switch declared = new Switch(words.line(), words.next("a type"), name(), new TreeMap<>());
    size();
    words.hex("an ID", HIGHEST_WORD);
    words.decimal("a hop count", 0xFF);
    tag();
    while (!words.skip("END")) {
      String row = words.oneOf("row of switch " + declared.name(), SWITCH_ROWS);
      if (row.equals("PORT")) {
        port(declared);
      } else {
        routes(row);
      }
    }
    switches.add(declared);
  }

  private void port(Switch owner) {
    int line = words.line();
    int number = words.decimal("a port", HIGHEST_PORT);
    Port first = owner.ports().put(number, new Port(line, linkSettings()));
    if (first != null) {
      throw new Flaw(line, "port %d is listed twice, also at line %d", number, first.line());
    }
  }

  private void routes(String row) {
    omit(row.equals("MCMASK") ? Omission.MULTICAST : Omission.ROUTES);
    switch (row) {
      case "ROUTING_TABLE" -> {
        size();
        if (!words.skip("GLOBAL")) {
          words.decimal("GLOBAL or a port", HIGHEST_PORT);
        }
      }
      case "DESTID" -> route(1);
      case "RANGE" -> route(2);
      case "DFLTPORT" -> route(0);
      default -> {
        while (!words.skip("END")) {
          words.decimal("a mask's number, its ports or END", 0xFF);
        }
      }
    }
  }

  private void route(int destinations) {
    for (int n = 0; n < destinations; n++) {
      words.next("a destination");
    }
    if (words.skip("MC")) {
      words.decimal("a mask's number", 0xFF);
    } else if (ROUTE_WORDS.stream().noneMatch(words::skip)) {
      words.decimal("a port, MC, NEXT_BYTE, DEFAULT or DROP", HIGHEST_PORT);
    }
  }

  private LinkMode linkSettings() {
    words.oneOf("width", WIDTHS);
    int lanes = words.oneOf("width", WIDTHS).charAt(0) - '0';
    double gbaud = LinkMode.RATES.get(RATES.indexOf(words.oneOf("rate", RATES)));
    words.oneOf("idle sequence", List.of("IDLE1", "IDLE2", "IDLE3", "DFLT"));
    words.oneOf("error management", List.of("EM_ON", "EM_OFF"));
    omit(Omission.PORT_SETTINGS);
    return new LinkMode(lanes, gbaud);
  }

  private Map<IdSize, Integer> ids() {
    Map<IdSize, Integer> ids = new EnumMap<>(IdSize.class);
    while (!words.skip("END")) {
      Optional<IdSize> size = size();
      int id =
          (int) words.hex("an ID", size.map(s -> (long) s.probe().value()).orElse(HIGHEST_WORD));
      if (size.isEmpty()) {
        omit(Omission.OTHER_IDS);
      } else if (ids.put(size.get(), id) != null) {
        throw new Flaw(words.line(), "there are two IDs of %d bits", size.get().bits());
      }
      words.decimal("a hop count", 0xFF);
    }
    return ids;
  }

  /** Nothing for 32 bits. */
  private Optional<IdSize> size() {
    return switch (words.oneOf("ID size", SIZES)) {
      case "dev08" -> Optional.of(IdSize.BITS_8);
      case "dev16" -> Optional.of(IdSize.BITS_16);
      default -> Optional.empty();
    };
  }

  private End end() {
    String word = words.next("a port such as node1.0");
    int dot = word.lastIndexOf('.');
    if (dot < 0) {
      throw new Flaw(words.line(), "expected a port such as node1.0, not %s", Words.quote(word));
    }
    return new End(
        End.NO_SLOT,
        Runs.name(words.line(), word.substring(0, dot)),
        words.decimal(word.substring(dot + 1), "a port", HIGHEST_PORT));
  }

  private String name() {
    String word = words.next("a name");
    return Runs.name(words.line(), word);
  }

  private void tag() {
    words.hex("a component tag", HIGHEST_WORD);
    omit(Omission.TAGS);
  }

  private void omit(Omission what) {
    omissions.putIfAbsent(what, words.line());
  }
}
