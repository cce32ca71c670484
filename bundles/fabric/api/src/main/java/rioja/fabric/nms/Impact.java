package rioja.fabric.nms;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;

/**
 * What a new site would change in a running chassis.
 *
 * @param routes the table entries that would be written for the nodes present now
 */
public record Impact(List<IdChange> ids, List<RouteChange> routes) {
  /**
   * A position that gains, loses or changes its ID.
   *
   * @param before null if the position is new
   * @param after null if it leaves the site, or could no longer be reached
   * @param present whether a node is there now, or may be and is cut off
   */
  public record IdChange(
      DeviceName node, @Nullable DeviceId before, @Nullable DeviceId after, boolean present) {}

  /** A table entry's exit port before and after; null where it has none. */
  public record RouteChange(
      DeviceName at, DeviceId destination, @Nullable Integer before, @Nullable Integer after) {}

  public Impact {
    ids = List.copyOf(ids);
    routes = List.copyOf(routes);
  }

  /** The present nodes that would be renumbered or evicted. */
  public List<IdChange> disruptions() {
    return ids.stream().filter(change -> change.present() && change.before() != null).toList();
  }
}
