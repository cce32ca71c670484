package rioja.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import rioja.platform.Json;

/**
 * A neutral fabric of dual-star chassis, each with 12 slots, 14 switches and 50 endpoints. Each of
 * the two central switches has three ports for fibres.
 */
record DualStars(int chassis, List<List<String>> fibres) {
  static final int SLOTS = 12;
  static final int ENDPOINTS_PER_SLOT = 4;
  static final int PLANES = 2;

  private static final int CENTRAL_PORTS = 18;
  private static final int SLOT_PORTS = 8;
  private static final List<Integer> CROSS_PORTS = List.of(12, 13);
  private static final int CONTROLLER_PORT = 14;
  private static final int FIBRE_A = 15;
  private static final int FIBRE_B = 16;
  private static final int FIBRE_C = 17;

  record Switch(String name, int ports) {}

  record Endpoint(String name) {}

  record Neutral(List<Switch> switches, List<Endpoint> endpoints, List<List<String>> links) {}

  static DualStars single() {
    return new DualStars(1, List.of());
  }

  /** A ring of fibres on each plane. */
  static DualStars ring(int chassis) {
    List<List<String>> fibres = new ArrayList<>();
    for (int c = 0; c < chassis; c++) {
      for (int plane = 0; plane < PLANES; plane++) {
        fibres.add(List.of(central(c, plane, FIBRE_A), central((c + 1) % chassis, plane, FIBRE_B)));
      }
    }
    return new DualStars(chassis, fibres);
  }

  /**
   * Rings along x on one plane and along y on the other. Those along z change plane at each hop.
   */
  static DualStars torus(int nx, int ny, int nz) {
    List<List<String>> fibres = new ArrayList<>();
    for (int c = 0; c < nx * ny * nz; c++) {
      fibres.add(List.of(central(c, 0, FIBRE_A), central(next(c, ny * nz, nx), 0, FIBRE_B)));
      fibres.add(List.of(central(c, 1, FIBRE_A), central(next(c, nz, ny), 1, FIBRE_B)));
      fibres.add(List.of(central(c, 0, FIBRE_C), central(next(c, 1, nz), 1, FIBRE_C)));
    }
    return new DualStars(nx * ny * nz, fibres);
  }

  /** A random tree of fibres, and then random ones until there are about so many. */
  static DualStars irregular(int chassis, int fibreCount, long seed) {
    Random random = new Random(seed);
    List<List<String>> fibres = new ArrayList<>();
    List<String> free = new ArrayList<>();
    for (int c = 0; c < chassis; c++) {
      List<String> own = new ArrayList<>();
      for (int port = FIBRE_A; port <= FIBRE_C; port++) {
        own.addAll(List.of(central(c, 0, port), central(c, 1, port)));
      }
      if (c > 0) {
        fibres.add(List.of(draw(free, random), draw(own, random)));
      }
      free.addAll(own);
    }
    Collections.shuffle(free, random);
    for (int i = 0; i + 1 < free.size() && fibres.size() < fibreCount; i += 2) {
      if (!free.get(i).split("/", 2)[0].equals(free.get(i + 1).split("/", 2)[0])) {
        fibres.add(List.of(free.get(i), free.get(i + 1)));
      }
    }
    return new DualStars(chassis, fibres);
  }

  /** A port of a central switch. Those below {@link #SLOTS} lead to the slot of that number. */
  static String central(int chassis, int plane, int port) {
    return "c" + chassis + "/sw" + plane + ":" + port;
  }

  String json() {
    return json(PLANES);
  }

  /** With so many controllers in each chassis. */
  String json(int controllers) {
    Neutral fabric = new Neutral(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int c = 0; c < chassis; c++) {
      addChassis(fabric, c, controllers);
    }
    fabric.links().addAll(fibres);
    return Json.newMapper().valueToTree(fabric).toString();
  }

  private static void addChassis(Neutral fabric, int c, int controllers) {
    for (int plane = 0; plane < PLANES; plane++) {
      fabric.switches().add(new Switch("c" + c + "/sw" + plane, CENTRAL_PORTS));
    }
    for (int plane = 0; plane < controllers; plane++) {
      attach(fabric, central(c, plane, CONTROLLER_PORT), "c" + c + "/ctl" + plane);
    }
    for (int slot = 0; slot < SLOTS; slot++) {
      String board = "c" + c + "/s" + slot;
      fabric.switches().add(new Switch(board + "/sw", SLOT_PORTS));
      for (int port = 0; port < ENDPOINTS_PER_SLOT; port++) {
        attach(fabric, board + "/sw:" + port, board + "/ep" + port);
      }
      for (int plane = 0; plane < PLANES; plane++) {
        String uplink = board + "/sw:" + (ENDPOINTS_PER_SLOT + plane);
        fabric.links().add(List.of(central(c, plane, slot), uplink));
      }
    }
    CROSS_PORTS.forEach(p -> fabric.links().add(List.of(central(c, 0, p), central(c, 1, p))));
  }

  private static void attach(Neutral fabric, String port, String endpoint) {
    fabric.endpoints().add(new Endpoint(endpoint));
    fabric.links().add(List.of(port, endpoint + ":0"));
  }

  /** The next chassis on a ring of {@code size} whose numbers lie {@code stride} apart. */
  private static int next(int chassis, int stride, int size) {
    return chassis / stride % size == size - 1 ? chassis - (size - 1) * stride : chassis + stride;
  }

  private static String draw(List<String> ports, Random random) {
    return ports.remove(random.nextInt(ports.size()));
  }
}
