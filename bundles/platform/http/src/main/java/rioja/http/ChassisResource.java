package rioja.http;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Event;
import rioja.cluster.role.RoleState;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.site.Site;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Limits;
import rioja.http.documents.Settled;
import rioja.platform.BoardName;

/** The requests about this board and its chassis that take more than one look-up. */
final class ChassisResource {
  private static final long USUAL_EVENTS = 100;
  private static final long USUAL_SETTLE_MILLIS = 30_000;

  private final Services services;

  ChassisResource(Services services) {
    this.services = services;
  }

  BoardStatus status() {
    Optional<AppliedSite> applied = services.registry().current();
    Optional<String> region =
        applied.stream()
            .flatMap(each -> each.site().regions().stream())
            .filter(each -> services.ownChassis().filter(each.chassis()::contains).isPresent())
            .map(Site.Region::name)
            .findFirst();
    ChassisRecords records = services.records();
    return new BoardStatus(
        services.boardName(),
        region.orElse(null),
        applied.map(each -> each.revision().number()).orElse(0L),
        services.roleState().orElse(null),
        records.health(),
        records.region());
  }

  List<Event> events(Call call) {
    long limit = call.number("limit", 0, Limits.EVENTS).orElse(USUAL_EVENTS);
    return services.journal().events((int) limit);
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
    Duration timeout =
        Duration.ofMillis(
            call.number("timeoutMillis", 1, Limits.WAIT.toMillis()).orElse(USUAL_SETTLE_MILLIS));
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
