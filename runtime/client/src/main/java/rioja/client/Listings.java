package rioja.client;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Event;
import rioja.cluster.records.RaisedAlarm;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SwitchView;
import rioja.http.documents.Limits;
import rioja.http.documents.Merged;
import rioja.http.documents.RouteEntry;
import rioja.http.documents.Silence;

/**
 * Lists what a whole region holds, or one chassis of it. A silent chassis is no error here: the
 * answer names it, and has its last published data where there is any.
 */
public final class Listings {
  private final Boards boards;
  private final Courier courier;
  private final @Nullable ChassisName only;

  Listings(Boards boards, @Nullable ChassisName only) {
    this.boards = boards;
    this.courier = new Courier(boards);
    this.only = only;
  }

  public Merged<NodeView> nodes() {
    return list(get("/nodes"), NodeView.class);
  }

  public Merged<SwitchView> switches() {
    return list(get("/switches"), SwitchView.class);
  }

  public Merged<PortView> ports() {
    return list(get("/ports"), PortView.class);
  }

  public Merged<RouteEntry> routes() {
    return list(get("/routes"), RouteEntry.class);
  }

  public Merged<RaisedAlarm> alarms() {
    return list(get("/alarms"), RaisedAlarm.class);
  }

  public Merged<PortErrors> errors() {
    return list(get("/errors"), PortErrors.class);
  }

  /** The latest events, oldest first. */
  public Merged<Event> events(int limit) {
    Merged<Event> each = list(get("/events").with("limit", limit), Event.class);
    int size = each.items().size();
    return each.with(each.items().subList(Math.max(0, size - limit), size));
  }

  /**
   * Delivers the latest {@code backlog} events and then each new one, once each, across any number
   * of failovers. Returns when {@code wantsMore} says no; an interrupt ends it too.
   *
   * @param onSilence is told of each chassis that is silent at the start
   */
  public void follow(int backlog, Consumer<Silence> onSilence, Predicate<Event> wantsMore) {
    Merged<Event> history = events(Limits.EVENTS);
    history.silent().forEach(onSilence);
    new EventFollower(() -> boards.gateway(only).board(), get("/events/stream"), wantsMore)
        .follow(history.items(), backlog);
  }

  private <T> Merged<T> list(Request request, Class<T> item) {
    return courier.ask(only, request, Shape.merged(item));
  }

  private Request get(String path) {
    return Request.get(path).with("chassis", only);
  }
}
