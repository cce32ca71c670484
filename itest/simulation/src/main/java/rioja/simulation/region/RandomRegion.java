package rioja.simulation.region;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Draws a region: two to five chassis that are each wired differently, and fibres that form a
 * random tree with some more on top. It can be written with any of its chassis left out.
 */
public final class RandomRegion {
  private static final List<String> BRIDGING_CHIPS = List.of("CPS-1848", "CPS-1616", "RXS2448");
  private static final int IDS_OF_A_CHASSIS = 16;

  private final SplittableRandom random;
  private final boolean wide;
  private final boolean onDemand;
  private final List<String> regions = new ArrayList<>();
  private final List<Box> boxes = new ArrayList<>();
  private final List<List<String>> fibres = new ArrayList<>();

  RandomRegion(SplittableRandom random) {
    this.random = random;
    wide = random.nextBoolean();
    onDemand = random.nextInt(3) == 0;
    for (int count = 2 + random.nextInt(4); boxes.size() < count; ) {
      boxes.add(new Box(boxes.size(), 1));
    }
    weave(0);
  }

  /** Regions of these sizes, with a board more in each chassis, and a fibre or two between them. */
  public RandomRegion(SplittableRandom random, List<Integer> sizes) {
    this.random = random;
    wide = random.nextBoolean();
    onDemand = random.nextInt(3) == 0;
    for (int size : sizes) {
      int first = boxes.size();
      while (boxes.size() < first + size) {
        boxes.add(new Box(boxes.size(), 2));
      }
      if (size > 1) {
        weave(first);
      }
      for (int count = first == 0 ? 0 : 1 + random.nextInt(3); count > 0; count--) {
        join(first + random.nextInt(size), random.nextInt(first));
      }
      regions.add(
          "r%d: {chassis: %s}".formatted(regions.size(), chassis().subList(first, first + size)));
    }
  }

  List<String> chassis() {
    return boxes.stream().map(box -> box.name).toList();
  }

  public String siteFile(Set<String> without) {
    List<Box> kept = boxes.stream().filter(box -> !without.contains(box.name)).toList();
    List<String> keptFibres =
        fibres.stream()
            .filter(ends -> ends.stream().noneMatch(end -> without.contains(end.split("/", -1)[0])))
            .map(ends -> "\"" + String.join("\", \"", ends) + "\"")
            .toList();
    return """
    format: 1
    idSize: %d
    routing: %s
    linkMode: 1x 5 Gbaud
    boards:
      plain:
        endpoints: {ep0: 0}
        connectors: {a: ep0}
      dual:
        switches:
          sw: {chip: CPS-1616, ports: 0..2}
        endpoints: {ep0: 0}
        links: [[sw:0, ep0]]
        connectors: {a: "sw:1", b: "sw:2"}
    templates:
    %schassis:
    %sfibres: [%s]
    """
            .formatted(
                wide ? 16 : 8,
                onDemand ? "on-demand" : "all-pairs",
                kept.stream().map(Box::template).collect(Collectors.joining()),
                kept.stream().map(Box::declaration).collect(Collectors.joining()),
                keptFibres.stream().map(ends -> "[" + ends + "]").collect(Collectors.joining(", ")))
        + (regions.isEmpty() ? "" : "regions: {" + String.join(", ", regions) + "}\n");
  }

  /** Joins the chassis from one on. */
  private void weave(int first) {
    int size = boxes.size() - first;
    for (int n = 1; n < size; n++) {
      join(first + n, first + random.nextInt(n));
    }
    for (int extra = 1 + random.nextInt(size + 1); extra > 0; extra--) {
      int a = random.nextInt(size);
      join(first + a, first + (a + 1 + random.nextInt(size - 1)) % size);
    }
  }

  private void join(int a, int b) {
    fibres.add(List.of(boxes.get(a).bridge(), boxes.get(b).bridge()));
  }

  /** One chassis. Only its last switch may have a flat table, and then has no fibre. */
  private final class Box {
    private final int index;
    private final String name;
    private final List<String> chips = new ArrayList<>();
    private final int[] portsUsed = new int[1 + random.nextInt(3)];
    private final List<String> links = new ArrayList<>();
    private final List<String> slots = new ArrayList<>();
    private final List<String> bridges = new ArrayList<>();

    Box(int index, int fewestSlots) {
      this.index = index;
      name = "c" + index;
      for (int n = 0; n < portsUsed.length; n++) {
        boolean flat = n > 0 && n == portsUsed.length - 1 && random.nextInt(3) == 0;
        chips.add(flat ? "standard" : BRIDGING_CHIPS.get(random.nextInt(BRIDGING_CHIPS.size())));
        for (int trunks = n == 0 ? 0 : 1 + random.nextInt(2); trunks > 0; trunks--) {
          link(port(n), port(random.nextInt(n)));
        }
      }
      link(port(0), "ctl0");
      link(port(0), "ctl1");
      for (int n = fewestSlots + random.nextInt(2); slots.size() < n; ) {
        addSlot("s" + slots.size(), random.nextBoolean());
      }
    }

    String bridge() {
      int candidates = chips.contains("standard") ? chips.size() - 1 : chips.size();
      String port = port(random.nextInt(candidates));
      bridges.add("\"" + port + "\"");
      return name + "/" + port;
    }

    String template() {
      return """
        t%d:
          switches: {%s}
          controllers: {ctl0: 0, ctl1: 1}
          slots: {%s}
          links: [%s]
          bridges: [%s]
      """
          .formatted(
              index,
              IntStream.range(0, chips.size())
                  .mapToObj(
                      n ->
                          "sw%d: {chip: %s, ports: 0..%d}"
                              .formatted(
                                  n,
                                  portsUsed[n] > 16 ? "RXS2448" : chips.get(n),
                                  portsUsed[n] - 1))
                  .collect(Collectors.joining(", ")),
              String.join(", ", slots),
              String.join(", ", links),
              String.join(", ", bridges));
    }

    String declaration() {
      int first = index * IDS_OF_A_CHASSIS;
      return "  %s: {template: t%d, number: %d%s}\n"
          .formatted(
              name,
              index,
              1 + 3 * index,
              wide ? "" : ", ids: %d..%d".formatted(first, first + IDS_OF_A_CHASSIS - 1));
    }

    private void addSlot(String slot, boolean dual) {
      slots.add(
          "%s: {board: %s, base: %d}".formatted(slot, dual ? "dual" : "plain", 4 + slots.size()));
      link(port(random.nextInt(portsUsed.length)), slot + "/a");
      if (dual) {
        link(port(random.nextInt(portsUsed.length)), slot + "/b");
      }
    }

    private void link(String a, String b) {
      links.add("[\"%s\", \"%s\"]".formatted(a, b));
    }

    private String port(int chip) {
      return "sw" + chip + ":" + portsUsed[chip]++;
    }
  }
}
