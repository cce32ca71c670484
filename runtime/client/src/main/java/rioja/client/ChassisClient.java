package rioja.client;

import java.time.Duration;
import java.util.List;
import rioja.cluster.records.Event;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.nms.Transactions;
import rioja.fabric.routing.RouteTables;
import rioja.http.documents.PortSetting;
import rioja.http.documents.Problem;
import rioja.http.documents.Settled;

/**
 * One chassis. Reads go to its primary, or to the standby's copy while no primary answers; all else
 * waits some seconds for a primary.
 */
public final class ChassisClient {
  private final ChassisName name;
  private final Courier courier;

  ChassisClient(ChassisName name, Courier courier) {
    this.name = name;
    this.courier = courier;
  }

  public ChassisName name() {
    return name;
  }

  public ChassisView view() {
    return courier.ask(name, get(""), Shape.one(ChassisView.class));
  }

  public List<NodeView> nodes() {
    return courier.ask(name, get("/nodes"), Shape.list(NodeView.class));
  }

  public List<SwitchView> switches() {
    return courier.ask(name, get("/switches"), Shape.list(SwitchView.class));
  }

  public List<PortView> ports() {
    return courier.ask(name, get("/ports"), Shape.list(PortView.class));
  }

  public RouteTables routes() {
    return view().routes();
  }

  public List<RaisedAlarm> alarms() {
    return courier.ask(name, get("/alarms"), Shape.list(RaisedAlarm.class));
  }

  /** The latest events, oldest first. */
  public List<Event> events(int limit) {
    return courier.ask(name, get("/events").with("limit", limit), Shape.list(Event.class));
  }

  /** Follows a packet from an endpoint here to any other, each given by name or ID. */
  public RouteTrace trace(String from, String to) {
    return courier.ask(
        name, Request.get("/trace").with("from", from).with("to", to), Shape.one(RouteTrace.class));
  }

  public List<PortErrors> errors() {
    return courier.ask(name, get("/errors"), Shape.list(PortErrors.class));
  }

  /** What the present primary's manager has sent since it started. */
  public Transactions transactions() {
    return courier.ask(name, get("/transactions"), Shape.one(Transactions.class));
  }

  /** Returns once a live primary's sweep and audit have found nothing to change. */
  public Settled settle(Duration timeout) {
    return settle(Deadline.in(timeout), true);
  }

  Settled settle(Deadline deadline, boolean outwaitSilence) {
    return courier.insist(
        name,
        deadline,
        e -> Courier.passing(e) && (outwaitSilence || e.problem().kind() != Problem.Kind.SILENT),
        () -> post("/settle").until(deadline),
        Shape.one(Settled.class));
  }

  /** Hands the role to the standby. */
  public RoleState switchover() {
    return courier.change(name, post("/switchover"), Shape.one(RoleState.class));
  }

  /** Shuts a port, or opens it and ends its quarantine. */
  public PortSetting setPortEnabled(PortRef port, boolean enabled) {
    Request request = post(enabled ? "/ports/enable" : "/ports/disable").with("port", port);
    return courier.change(name, request, Shape.one(PortSetting.class));
  }

  private Request get(String path) {
    return Request.get("/chassis/" + name + path);
  }

  private Request post(String path) {
    return Request.post("/chassis/" + name + path);
  }
}
