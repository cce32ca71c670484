package rioja.http;

import java.time.Duration;
import java.util.List;
import rioja.http.documents.IdMap;

/** The whole API. A test holds {@code openapi.json} against this table. */
final class Routes {
  static final int MOST_STREAMS = 8;

  private static final String CHANGE = "base&dryRun&disruptive";

  private Routes() {}

  static List<Route> table(Services services, EventStreams streams) {
    Lane reads = new Lane("reads", 8, Duration.ofSeconds(2));
    Lane waits = new Lane("requests that wait", 16, Duration.ZERO);
    Lane follows = new Lane("event streams", MOST_STREAMS, Duration.ZERO);
    // One at a time, since each can hold megabytes of a small heap.
    Lane sites = new Lane("site changes and backups", 1, Duration.ofSeconds(5));
    SiteResource site = new SiteResource(services);
    ChassisResource chassis = new ChassisResource(services);
    PortResource ports = new PortResource(services);
    return List.of(
        Route.of("GET /openapi.json", reads, call -> Reply.resource("openapi.json")),
        Route.of("GET /status", reads, call -> chassis.status()),
        Route.of("GET /site", reads, call -> site.current()),
        Route.of("PUT /site?file&" + CHANGE, sites, site::apply),
        Route.of("GET /site/ids", reads, call -> IdMap.of(services.site().site())),
        Route.of("GET /site/revisions", waits, call -> services.registry().history()),
        Route.of("GET /site/revisions/{revision}", sites, site::revision),
        Route.of("POST /site/revisions/{revision}/rollback?" + CHANGE, sites, site::rollback),
        Route.of("GET /backup", sites, call -> services.registry().backup()),
        Route.of("POST /restore?" + CHANGE, sites, site::restore),
        Route.of(
            "POST /linktest?from&to&bytes&transfers&seed",
            waits,
            new LinkTestResource(services)::run),
        inChassis("GET ", reads, call -> services.view()),
        inChassis("GET /nodes", reads, call -> services.view().nodes()),
        inChassis("GET /switches", reads, call -> services.view().switches()),
        inChassis("GET /ports", reads, call -> services.view().ports()),
        inChassis("GET /routes", reads, call -> services.view().routes()),
        inChassis("GET /alarms", reads, call -> services.journal().alarms()),
        inChassis("GET /events?limit", reads, chassis::events),
        inChassis("GET /events/stream?limit", follows, streams::open),
        inChassis("GET /transactions", reads, call -> services.primary().transactions()),
        inChassis("GET /trace?from&to", waits, chassis::trace),
        inChassis("GET /errors", waits, call -> chassis.errors()),
        inChassis("POST /settle?timeoutMillis", waits, chassis::settle),
        inChassis("POST /switchover", waits, call -> chassis.switchover()),
        inChassis("POST /ports/enable?port", waits, ports::enable),
        inChassis("POST /ports/disable?port", waits, ports::disable));
  }

  private static Route inChassis(String line, Lane lane, Route.Handler handler) {
    return Route.of(line.replace(" ", " /chassis/{chassis}"), lane, handler);
  }
}
