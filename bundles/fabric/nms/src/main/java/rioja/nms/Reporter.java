package rioja.nms;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import rioja.cluster.records.Alarm;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.routing.RouteTables;
import rioja.nms.plan.BlockedException;
import rioja.nms.report.Alarms;
import rioja.nms.report.News;
import rioja.nms.report.Views;
import rioja.nms.survey.Fabric;

/** Tells the world of each change once: the view, the events that led to it, and the alarms. */
final class Reporter {
  private final Surroundings surroundings;
  private Optional<ChassisView> view;
  private boolean published;
  private List<Alarm> alarms = List.of();

  Reporter(Surroundings surroundings, Optional<ChassisView> inherited) {
    this.surroundings = surroundings;
    this.view = inherited;
  }

  Optional<ChassisView> view() {
    return view;
  }

  /** Reports a finished round, and tells whether it differs from the last. */
  boolean report(Orders orders, Term term, Fabric fabric, RouteTables routes, Bridging bridging) {
    ChassisView next =
        new Views(orders.template(), fabric).view(term, orders.siteRevision(), routes, bridging);
    boolean news = view.filter(next::equals).isEmpty();
    if (news || !published) {
      surroundings.publish(next);
      News.between(view, next).forEach(surroundings::record);
    }
    view = Optional.of(next);
    raise(Alarms.of(next));
    published = true;
    return news;
  }

  /** Adds an alarm that says why no round finishes. */
  void reportStall(ChassisName chassis, RuntimeException cause, Optional<PortRef> door) {
    String kind = cause instanceof BlockedException blocked ? blocked.kind() : "fabric-unmanaged";
    List<Alarm> all = new ArrayList<>(view.map(Alarms::of).orElse(List.of()));
    String where = door.map(port -> "beyond " + port + ": ").orElse("");
    all.add(new Alarm(kind, chassis.text(), where + cause.getMessage()));
    raise(all);
  }

  private void raise(List<Alarm> current) {
    if (!published || !current.equals(alarms)) {
      alarms = current;
      surroundings.setAlarms(current);
    }
  }
}
