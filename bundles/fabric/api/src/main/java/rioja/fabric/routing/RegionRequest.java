package rioja.fabric.routing;

import java.util.List;
import rioja.fabric.ChassisName;

/**
 * A question for a routing engine: how do all these chassis reach each other?
 *
 * @param fibres the links between them that may carry data. Each ends on switches that have a table
 *     for each ingress port.
 */
public record RegionRequest(List<Member> chassis, List<Topology.Trunk> fibres) {
  /**
   * One chassis.
   *
   * @param topology connected, and without the fibres
   * @param installed what its switches hold, which may be nothing
   * @param frozen whether its tables must stay as they are, because its manager does not answer
   */
  public record Member(
      ChassisName name, Topology topology, ChassisRoutes installed, boolean frozen) {}

  public RegionRequest {
    chassis = List.copyOf(chassis);
    fibres = List.copyOf(fibres);
  }
}
