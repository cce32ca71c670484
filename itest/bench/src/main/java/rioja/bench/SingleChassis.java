package rioja.bench;

import java.util.ArrayList;
import java.util.List;
import rioja.lab.LabPlan;
import rioja.platform.Json;

/** The fabric of every benchmark: a dual star with 12 slots, 14 switches and 50 endpoints. */
final class SingleChassis {
  static final String NAME = "c0";
  static final int SLOTS = 12;
  static final int ENDPOINTS_PER_SLOT = 4;
  static final int PLANES = 2;
  static final int ENDPOINTS = SLOTS * ENDPOINTS_PER_SLOT + PLANES;

  private static final int CENTRAL_PORTS = 18;
  private static final int SLOT_PORTS = 8;
  private static final List<Integer> CROSS_PORTS = List.of(12, 13);
  private static final int CONTROLLER_PORT = 14;

  record Switch(String name, int ports) {}

  record Endpoint(String name) {}

  record Neutral(List<Switch> switches, List<Endpoint> endpoints, List<List<String>> links) {}

  private SingleChassis() {}

  static LabPlan plan() {
    return LabPlan.of("single.json", json());
  }

  static String slot(int number) {
    return NAME + "/s" + number;
  }

  /** A port of a central switch. Those below {@link #SLOTS} lead to the slot of that number. */
  static String central(int plane, int port) {
    return NAME + "/sw" + plane + ":" + port;
  }

  /** The chassis as a neutral fabric. */
  static String json() {
    Neutral fabric = new Neutral(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int plane = 0; plane < PLANES; plane++) {
      fabric.switches().add(new Switch(NAME + "/sw" + plane, CENTRAL_PORTS));
      attach(fabric, central(plane, CONTROLLER_PORT), NAME + "/ctl" + plane);
    }
    for (int slot = 0; slot < SLOTS; slot++) {
      String chip = slot(slot) + "/sw";
      fabric.switches().add(new Switch(chip, SLOT_PORTS));
      for (int port = 0; port < ENDPOINTS_PER_SLOT; port++) {
        attach(fabric, chip + ":" + port, slot(slot) + "/ep" + port);
      }
      for (int plane = 0; plane < PLANES; plane++) {
        fabric
            .links()
            .add(List.of(central(plane, slot), chip + ":" + (ENDPOINTS_PER_SLOT + plane)));
      }
    }
    CROSS_PORTS.forEach(port -> fabric.links().add(List.of(central(0, port), central(1, port))));
    return Json.newMapper().valueToTree(fabric).toString();
  }

  private static void attach(Neutral fabric, String port, String endpoint) {
    fabric.endpoints().add(new Endpoint(endpoint));
    fabric.links().add(List.of(port, endpoint + ":0"));
  }
}
