package rioja.fabric.nms;

/** How a position of the template stands. */
public enum DeviceState {
  /** Present, set up and routed. */
  ONLINE,
  /** Its link is up but it answers no maintenance request. Routes that it had are kept. */
  UNRESPONSIVE,
  /** Present, but not let in: the state of the port that leads to it says why. */
  KEPT_OUT,
  /** The port that leads to it has no link. */
  ABSENT,
  /** No switch that leads to it can be reached, so nobody knows whether it is there. */
  UNREACHABLE
}
