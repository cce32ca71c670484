package rioja.bench;

import rioja.lab.LabPlan;

/** The fabric of the benchmarks on one chassis: a dual star. */
final class SingleChassis {
  static final String NAME = "c0";
  static final int SLOTS = DualStars.SLOTS;
  static final int ENDPOINTS_PER_SLOT = DualStars.ENDPOINTS_PER_SLOT;
  static final int PLANES = DualStars.PLANES;
  static final int ENDPOINTS = SLOTS * ENDPOINTS_PER_SLOT + PLANES;

  private SingleChassis() {}

  static LabPlan plan() {
    return LabPlan.of("single.json", json());
  }

  static LabPlan withOneController() {
    return LabPlan.of("single.json", DualStars.single().json(1));
  }

  static String slot(int number) {
    return NAME + "/s" + number;
  }

  /** A port of a central switch. Those below {@link #SLOTS} lead to the slot of that number. */
  static String central(int plane, int port) {
    return DualStars.central(0, plane, port);
  }

  /** The chassis as a neutral fabric. */
  static String json() {
    return DualStars.single().json();
  }
}
