package rioja.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.TableShape;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.Chip;

/**
 * What a switch chip offers.
 *
 * @param ports the numbers of its ports
 * @param lanes how many lanes its ports share
 * @param best the widest and fastest that one port can be
 */
record ChipModel(Chip chip, List<Integer> ports, int lanes, LinkMode best) {
  static final ChipModel CPS_1848 = cps("CPS-1848", 0x0374_0038, first(18), 48);

  private static final List<ChipModel> KNOWN =
      List.of(
          CPS_1848,
          cps("CPS-1432", 0x0375_0038, List.of(0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15), 32),
          cps("CPS-1616", 0x0379_0038, first(16), 16),
          rxs("RXS2448", 0x80E6_0038, 24, 48),
          rxs("RXS1632", 0x80E5_0038, 16, 32));

  static final List<String> NAMES =
      Stream.concat(KNOWN.stream().map(model -> model.chip.name()), Stream.of(Chip.STANDARD))
          .toList();

  /** Port 0xFF means "no route" in a standard table. */
  static final int MOST_PORTS = 255;

  /** A chip by its name, in any letter case and with or without a hyphen. */
  static ChipModel named(Node name) {
    return find(name.text())
        .orElseThrow(() -> new Flaw(name.line(), "%s", Words.unknown("chip", name.text(), NAMES)));
  }

  static Optional<ChipModel> find(String name) {
    String wanted = name.replace("-", "");
    return KNOWN.stream()
        .filter(model -> model.chip.name().replace("-", "").equalsIgnoreCase(wanted))
        .findAny();
  }

  static Optional<ChipModel> withIdentity(Identity identity) {
    return KNOWN.stream().filter(model -> identity.equals(model.chip.identity())).findAny();
  }

  /** A switch of which nothing is known but what the file says. */
  static ChipModel standard(Chip chip, List<Integer> ports) {
    return new ChipModel(chip, ports, Integer.MAX_VALUE, new LinkMode(16, Double.MAX_VALUE));
  }

  /** Ports 0 to {@code count - 1}. */
  static List<Integer> first(int count) {
    return List.copyOf(IntStream.range(0, count).boxed().toList());
  }

  /** Rising port numbers as a site file writes them, such as {@code 0..7, 10..15}. */
  static String describe(List<Integer> ports) {
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < ports.size(); i++) {
      if (i + 1 == ports.size() || ports.get(i + 1) != ports.get(i) + 1) {
        runs.add(ports.get(start) + (start == i ? "" : ".." + ports.get(i)));
        start = i + 1;
      }
    }
    return String.join(", ", runs);
  }

  private static ChipModel cps(String name, int identity, List<Integer> ports, int lanes) {
    Chip chip =
        new Chip(name, new Identity(identity), new TableShape.TwoLevel(1), RegisterMap.USUAL_MAP_I);
    return new ChipModel(chip, ports, lanes, new LinkMode(4, 6.25));
  }

  private static ChipModel rxs(String name, int identity, int ports, int lanes) {
    Chip chip =
        new Chip(
            name, new Identity(identity), new TableShape.TwoLevel(4), RegisterMap.USUAL_MAP_II);
    return new ChipModel(chip, first(ports), lanes, new LinkMode(4, 12.5));
  }
}
