package rioja.client;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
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
import rioja.http.documents.Limits;
import rioja.http.documents.PortSetting;
import rioja.http.documents.Settled;

/**
 * One chassis. Reads go to its primary, or to the standby's copy while no primary answers; all else
 * waits some seconds for a primary.
 */
public final class ChassisClient {
  /** Lets the board's own account of a timeout arrive. */
  private static final Duration ANSWER_MARGIN = Duration.ofSeconds(1);

  private final ChassisName name;
  private final Controllers controllers;

  ChassisClient(ChassisName name, Controllers controllers) {
    this.name = name;
    this.controllers = controllers;
  }

  public ChassisName name() {
    return name;
  }

  public ChassisView view() {
    return controllers.read(get(""), ChassisView.class);
  }

  public List<NodeView> nodes() {
    return List.of(controllers.read(get("/nodes"), NodeView[].class));
  }

  public List<SwitchView> switches() {
    return List.of(controllers.read(get("/switches"), SwitchView[].class));
  }

  public List<PortView> ports() {
    return List.of(controllers.read(get("/ports"), PortView[].class));
  }

  public RouteTables routes() {
    return controllers.read(get("/routes"), RouteTables.class);
  }

  public List<RaisedAlarm> alarms() {
    return List.of(controllers.read(get("/alarms"), RaisedAlarm[].class));
  }

  /** The latest events, oldest first. */
  public List<Event> events(int limit) {
    return List.of(controllers.read(get("/events").with("limit", limit), Event[].class));
  }

  /**
   * Delivers the latest {@code backlog} events and then each new one, once each, across any number
   * of failovers. Returns when {@code wantsMore} says no; an interrupt ends it too.
   */
  public void follow(int backlog, Predicate<Event> wantsMore) {
    new EventFollower(controllers, get("/events/stream"), wantsMore)
        .follow(events(Limits.EVENTS), backlog);
  }

  /** Follows a packet between two endpoints, each given by name or ID. */
  public RouteTrace trace(String from, String to) {
    return controllers.ask(get("/trace").with("from", from).with("to", to), RouteTrace.class);
  }

  public List<PortErrors> errors() {
    return List.of(controllers.ask(get("/errors"), PortErrors[].class));
  }

  /** Has one of this chassis's boards conduct a test between any two boards of the region. */
  public LinkTestReport linkTest(LinkTestOrder order) {
    Request request =
        Request.post("/linktest")
            .with("from", order.from())
            .with("to", order.to())
            .with("bytes", order.bytes())
            .with("transfers", order.transfers())
            .with("seed", order.seed());
    return controllers.change(request, LinkTestReport.class);
  }

  /** What the present primary's manager has sent since it started. */
  public Transactions transactions() {
    return controllers.ask(get("/transactions"), Transactions.class);
  }

  /** Returns once a live primary's sweep and audit have found nothing to change. */
  public Settled settle(Duration timeout) {
    Deadline deadline = Deadline.in(timeout);
    return controllers.insist(
        deadline,
        () -> {
          Duration wait = deadline.orSooner(Deadline.in(Limits.WAIT)).left();
          return post("/settle")
              .with("timeoutMillis", Math.max(1, wait.toMillis()))
              .within(wait.plus(ANSWER_MARGIN));
        },
        Settled.class);
  }

  /** Hands the role to the standby. */
  public RoleState switchover() {
    return controllers.primary().board().call(post("/switchover"), RoleState.class);
  }

  /** Shuts a port, or opens it and ends its quarantine. */
  public PortSetting setPortEnabled(PortRef port, boolean enabled) {
    Request request = post(enabled ? "/ports/enable" : "/ports/disable").with("port", port);
    return controllers.change(request, PortSetting.class);
  }

  private Request get(String path) {
    return Request.get("/chassis/" + name + path);
  }

  private Request post(String path) {
    return Request.post("/chassis/" + name + path);
  }
}
