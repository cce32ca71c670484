package rioja.nms.survey;

import org.jspecify.annotations.Nullable;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.Device;

/** What lies beyond a switch port. */
public sealed interface Finding {

  /** Nothing that may be sent data. */
  record Closed(PortView.State state, String detail) implements Finding {}

  /** The switch port that the template expects. */
  record Trunk() implements Finding {}

  /** The port of another chassis that the site expects. */
  record Fibre(PortRef far, Use use) implements Finding {}

  /** What a fibre may carry. */
  enum Use {
    NONE,
    /** The region's routes. */
    CHARTERED,
    /** Logical networks, to and from another region. */
    GATEWAY
  }

  /** A link that is up and has yet to be explored. A finished survey has none. */
  record Unexplored() implements Finding {}

  /**
   * The endpoint that the template expects.
   *
   * @param identity null if it was not asked, or did not answer
   * @param map null unless it is the manager's to set up
   */
  record Node(
      Device.Endpoint spec, Stage stage, @Nullable Identity identity, @Nullable RegisterMap map)
      implements Finding {
    public Node at(Stage reached) {
      return new Node(spec, reached, identity, map);
    }

    public boolean needsId() {
      return stage == Stage.COLD || stage == Stage.MISNUMBERED;
    }
  }

  /** How far an endpoint is set up. */
  enum Stage {
    /** Has the ID that it got at reset. */
    COLD,
    /** Holds an ID that is not its own. */
    MISNUMBERED,
    /** Has its ID, but is not enabled. */
    NUMBERED,
    READY,
    /** Was let in and still has a sound link, but no longer answers. */
    SILENT
  }

  static Finding unexpected(String detail) {
    return new Closed(PortView.State.UNEXPECTED, detail);
  }

  default boolean is(PortView.State state) {
    return this instanceof Closed closed && closed.state() == state;
  }
}
