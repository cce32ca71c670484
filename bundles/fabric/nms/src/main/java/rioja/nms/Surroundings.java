package rioja.nms;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import rioja.cluster.records.Alarm;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RoutingEngine;
import rioja.nms.report.Happening;

/** All that a {@link Manager} needs from outside besides the fabric. */
public interface Surroundings {
  /** The drivers installed at this moment. */
  Collection<SwitchDriver> drivers();

  /** The routing engine that is chosen, if it is installed at this moment. */
  Optional<RoutingEngine> engine();

  /**
   * Whether etcd, once it has shut out all who came before this term, holds this view's charter.
   * Waits briefly for it.
   */
  boolean confirmsCharter(ChassisView view, Term term);

  /** A monotonic clock. */
  long nowMillis();

  /** Lets this much time pass. */
  void pause(long millis);

  void publish(ChassisView view);

  void record(Happening happening);

  /** Replaces all of the manager's alarms. */
  void setAlarms(List<Alarm> alarms);
}
