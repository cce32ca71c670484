package rioja.system;

import rioja.fabric.network.NetworkSpec;
import rioja.lab.Lab;
import rioja.simulation.network.NetworkJudge;

/** Puts a lab of links at 2x 5 Gbaud before the independent checker of networks. */
final class Judging {
  private Judging() {}

  static NetworkJudge of(Lab lab) {
    return NetworkJudge.of(lab.dump(), any -> NetworkJudge.USUAL_CAPACITY);
  }

  /** A network that must have all its paths and its bandwidth. */
  static NetworkJudge.Network active(NetworkSpec spec) {
    return NetworkJudge.Network.of(spec, true);
  }
}
