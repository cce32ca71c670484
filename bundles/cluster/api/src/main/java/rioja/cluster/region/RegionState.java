package rioja.cluster.region;

import java.util.List;
import rioja.cluster.records.Alarm;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/**
 * The region as its active CNMS sees it. The alarms also stand in the journal of its board.
 *
 * @param term rises with each change of the active CNMS
 * @param settled whether every chassis that answers has confirmed its part of the plan
 * @param unrouted the chassis that should reach others and cannot
 */
public record RegionState(
    long term,
    String engine,
    boolean onDemand,
    boolean settled,
    List<Member> chassis,
    List<Fibre> fibres,
    List<Unrouted> unrouted,
    List<Alarm> alarms) {
  /**
   * One chassis.
   *
   * @param silent whether it has no NMS that answers
   * @param charter the version that it was last given
   * @param confirmed the version that it last had in force
   */
  public record Member(ChassisName name, boolean silent, long charter, long confirmed) {}

  /** A fibre that the site declares within the region. */
  public record Fibre(PortRef a, PortRef b, State state) {
    /** How a fibre stands. */
    public enum State {
      /** Carries data. */
      OPEN,
      /** Both ends have identified each other, and one has not opened its port yet. */
      IDENTIFIED,
      /** An end has no link, is shut, or has not identified the other. */
      DOWN,
      /** An end leads somewhere else. */
      MISCABLED
    }
  }

  /** The chassis to which some or all endpoints of one have no route. */
  public record Unrouted(ChassisName from, List<ChassisName> to) {
    public Unrouted {
      to = List.copyOf(to);
    }
  }

  public RegionState {
    chassis = List.copyOf(chassis);
    fibres = List.copyOf(fibres);
    unrouted = List.copyOf(unrouted);
    alarms = List.copyOf(alarms);
  }
}
