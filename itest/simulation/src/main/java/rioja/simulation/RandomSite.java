package rioja.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a random site file: a connected backplane of all three kinds of switch, with loops and
 * parallel links, and slots that hold plain endpoints or boards with switches of their own.
 */
public final class RandomSite {
  private static final List<String> CHIPS = List.of("CPS-1848", "CPS-1616", "RXS2448", "standard");
  private static final int PORTS = 16;

  private final SplittableRandom random;
  private final int[] portsUsed;
  private final List<String> links = new ArrayList<>();
  private final List<String> slots = new ArrayList<>();
  private final List<String> endpoints = new ArrayList<>();

  private RandomSite(SplittableRandom random) {
    this.random = random;
    portsUsed = new int[1 + random.nextInt(5)];
  }

  public static String of(SplittableRandom random) {
    return new RandomSite(random).write();
  }

  private String write() {
    wireBackplane();
    links.add(link(anyPort(), "ctl0"));
    links.add(link(anyPort(), "ctl1"));
    IntStream.range(0, 1 + random.nextInt(5)).forEach(this::addSlot);
    addEndpoint("io", "0x04");
    if (random.nextInt(3) == 0) {
      addEndpoint("fpga", "{id: 0x08, fixed: true}");
    }
    boolean wide = random.nextBoolean();
    return """
        format: 1
        idSize: %d
        linkMode: 1x %s Gbaud
        boards:
          plain:
            endpoints: {ep0: 0}
            connectors: {a: ep0}
          twin:
            switches:
              sw: %s
            endpoints: {ep0..1: 0}
            links: [[sw:0..1, ep0..1]]
            connectors: {a: "sw:2", b: "sw:3", c: "sw:4"}
          chain:
            switches:
              front: %s
              back: %s
            endpoints: {ep0..1: 0}
            links: [[front:0, ep0], [back:0, ep1], [front:1, back:1]]
            connectors: {a: "front:3", b: "back:2", c: "back:3"}
        templates:
          random:
            switches:
        %s    controllers: {ctl0: 0x00, ctl1: 0x01}
            endpoints:
        %s    slots:
        %s    links:
        %schassis:
          c0: {template: random, number: %d%s}
        """
        .formatted(
            wide ? 16 : 8,
            random.nextBoolean() ? "3.125" : "5",
            chip(5),
            chip(4),
            chip(4),
            block(
                IntStream.range(0, portsUsed.length)
                    .mapToObj(n -> "sw" + n + ": " + chip(portsUsed[n] + 1))
                    .toList()),
            block(endpoints),
            block(slots),
            block(links),
            1 + random.nextInt(254),
            wide ? "" : ", ids: 0x00..0x7F");
  }

  /** A random tree, and then some links more. */
  private void wireBackplane() {
    int switches = portsUsed.length;
    for (int n = 1; n < switches; n++) {
      links.add(link(port(n), port(random.nextInt(n))));
    }
    for (int extra = switches == 1 ? 0 : random.nextInt(switches + 1); extra > 0; extra--) {
      int a = random.nextInt(switches);
      links.add(link(port(a), port((a + 1 + random.nextInt(switches - 1)) % switches)));
    }
  }

  private void addSlot(int number) {
    String slot = "s" + number;
    String boards =
        List.of("plain", "twin", "twin", "chain", "[twin, plain]", "[chain, twin, plain]")
            .get(random.nextInt(6));
    slots.add("%s: {board: %s, base: %d}".formatted(slot, boards, 16 + 8 * number));
    links.add(link(anyPort(), slot + "/a"));
    if (!boards.equals("plain") && random.nextInt(3) > 0) {
      links.add(link(anyPort(), slot + "/b"));
    }
    boolean neighbourHasSwitch = number > 0 && slots.get(number - 1).contains("board: twin");
    if (number % 2 == 1 && boards.equals("twin") && neighbourHasSwitch) {
      links.add(link("s" + (number - 1) + "/c", slot + "/c"));
    }
  }

  private void addEndpoint(String name, String spec) {
    endpoints.add(name + ": " + spec);
    links.add(link(anyPort(), name));
  }

  private String chip(int ports) {
    return "{chip: %s, ports: 0..%d}".formatted(CHIPS.get(random.nextInt(CHIPS.size())), ports - 1);
  }

  private String anyPort() {
    int start = random.nextInt(portsUsed.length);
    return port(
        IntStream.range(start, start + portsUsed.length)
            .map(n -> n % portsUsed.length)
            .filter(n -> portsUsed[n] < PORTS - 1)
            .findFirst()
            .orElseThrow());
  }

  private String port(int chip) {
    return "sw" + chip + ":" + portsUsed[chip]++;
  }

  private static String link(String a, String b) {
    return "- [" + a + ", " + b + "]";
  }

  private static String block(List<String> lines) {
    return lines.stream().map(line -> "      " + line + "\n").collect(Collectors.joining());
  }
}
