package rioja.http;

import java.time.Duration;
import java.util.List;
import rioja.cluster.records.Event;
import rioja.cluster.role.RoleState;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.RouteTrace;
import rioja.http.documents.Limits;
import rioja.http.documents.Settled;
import rioja.platform.BoardName;

/** The requests about this board's chassis that take more than one look-up. */
final class ChassisResource {
  private static final long USUAL_EVENTS = 100;
  private static final long USUAL_SETTLE_MILLIS = 30_000;

  private final Services services;

  ChassisResource(Services services) {
    this.services = services;
  }

  static int eventLimit(Call call) {
    return call.number("limit", 0, Limits.EVENTS).orElse(USUAL_EVENTS).intValue();
  }

  static Duration timeout(Call call) {
    return Duration.ofMillis(
        call.number("timeoutMillis", 1, Limits.WAIT.toMillis()).orElse(USUAL_SETTLE_MILLIS));
  }

  /** The latest events; of those, only the ones after a named one if it is among them. */
  List<Event> events(Call call) {
    List<Event> latest = services.journal().events(eventLimit(call));
    int last = latest.stream().map(Event::id).toList().indexOf(call.text("after").orElse(""));
    return latest.subList(last + 1, latest.size());
  }

  Leg leg(Call call) {
    PortRef ingress = call.required("ingress", PortRef::parse);
    DeviceId id = call.required("id", text -> new DeviceId(Integer.parseInt(text)));
    return Waits.result(services.primary().follow(ingress, id), Waits.USUAL, "the trace");
  }

  RouteTrace trace(Call call) {
    String from = call.required("from", String::valueOf);
    String to = call.required("to", String::valueOf);
    return Waits.result(services.primary().trace(from, to), Waits.USUAL, "the trace");
  }

  List<PortErrors> errors() {
    return Waits.result(services.primary().errors(), Waits.USUAL, "reading the error counts");
  }

  Settled settle(Call call) {
    long start = System.nanoTime();
    Duration timeout = timeout(call);
    BoardName board = services.boardName();
    ChassisView view =
        Waits.result(
            services.primary().settle(),
            timeout,
            "a clean sweep and audit by the primary, " + board + ",");
    Duration left = timeout.minusNanos(System.nanoTime() - start);
    Waits.result(services.records().flushed().copy(), left, "writing the chassis's state to etcd");
    return new Settled(view.chassis(), board, view.term(), view.siteRevision());
  }

  RoleState switchover() {
    services.requirePrimary();
    return Waits.result(services.role().switchover().copy(), Waits.USUAL, "the switchover");
  }
}
