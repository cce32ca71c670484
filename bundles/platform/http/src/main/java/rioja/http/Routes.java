package rioja.http;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import rioja.cluster.upgrade.Upgrades;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.site.SiteReader;
import rioja.grid.agent.Checkpoint;
import rioja.http.documents.IdMap;
import rioja.http.documents.Limits;
import rioja.http.documents.RouteEntry;

/** The whole API. A test holds {@code openapi.json} against this table. */
final class Routes {
  private static final String CHANGE = "base&dryRun&disruptive";

  private final Lane probes = new Lane("requests for its status", 8, Duration.ofSeconds(2));
  private final Lane reads = new Lane("reads", 16, Duration.ofSeconds(2));
  private final Lane merges = new Lane("reads of the region", 4, Duration.ofSeconds(10));
  private final Lane waits = new Lane("requests that wait", 24, Duration.ZERO);
  private final Lane follows = new Lane("event streams", 8, Duration.ZERO);

  // Apart, so that those who wait for a lock never keep its holder from renewing or releasing it.
  private final Lane polls = new Lane("polls for locks", 256, Duration.ZERO);
  private final Lane holds = new Lane("renewals and releases", 16, Duration.ofSeconds(2));

  // These wait with no thread. Apart, so that changes that wait for the mutex hold up no reader.
  private final Lane builds = new Lane("changes to networks", 128, Duration.ZERO);
  private final Lane surveys = new Lane("reads of networks", 16, Duration.ZERO);

  // These too. Apart, so that those who wait for jobs never keep one from being cancelled.
  private final Lane jobs = new Lane("requests to the grid", 64, Duration.ZERO);
  private final Lane vigils = new Lane("waits for jobs and agencies", 256, Duration.ZERO);
  // Few, since a result or the list of all jobs can hold megabytes.
  private final Lane results = new Lane("results and lists of jobs", 2, Duration.ofSeconds(5));
  // One at a time, since each can hold megabytes of a small heap.
  private final Lane sites = new Lane("site changes and backups", 1, Duration.ofSeconds(5));
  private final Lane previews = new Lane("previews of a site", 1, Duration.ofSeconds(5));

  private final Lane releases = new Lane("releases", 1, Duration.ofSeconds(30));

  private final Services services;
  private final Relay relay;

  private Routes(Services services, Relay relay) {
    this.services = services;
    this.relay = relay;
  }

  static List<Route> table(Services services, Relay relay, EventStreams streams) {
    Routes routes = new Routes(services, relay);
    return Stream.of(
            routes.site(),
            routes.merged(streams),
            routes.region(),
            routes.federation(),
            routes.locks(),
            routes.networks(),
            routes.grid(),
            routes.chassis(),
            routes.access(),
            routes.upgrades())
        .flatMap(List::stream)
        .toList();
  }

  private List<Route> site() {
    SiteResource site = new SiteResource(services, relay);
    return List.of(
        Route.of("GET /openapi.json", reads, call -> Reply.resource("openapi.json")),
        Route.of("GET /status", probes, call -> services.status()),
        Route.of("GET /site", reads, call -> site.current()),
        Route.of("GET /site/ids", reads, call -> IdMap.of(services.site().site())),
        Route.of("GET /site/regions", reads, call -> services.site().site().regions()),
        Route.of("GET /site/revisions", waits, call -> services.registry().history()),
        Route.of("GET /site/revisions/{revision}", sites, site::revision),
        Route.of("GET /backup", sites, call -> site.backup()).needing(Right.INSPECT),
        Route.of("POST /survey?bridges", sites, site::survey),
        change("PUT /site?file&" + CHANGE, site::apply).taking(SiteReader.MAX_BYTES),
        change("POST /site/revisions/{revision}/rollback?" + CHANGE, site::rollback),
        change("POST /restore?" + CHANGE, site::restore)
            .taking(Limits.BACKUP_BYTES)
            .needing(Right.ADMINISTER));
  }

  private List<Route> merged(EventStreams streams) {
    Merger all = new Merger(services, relay);
    return List.of(
        Route.of("GET /chassis", merges, call -> all.roles()),
        merge("nodes", call -> all.part(call, NodeView[].class, ChassisView::nodes)),
        merge("switches", call -> all.part(call, SwitchView[].class, ChassisView::switches)),
        merge("ports", call -> all.part(call, PortView[].class, ChassisView::ports)),
        merge("routes", call -> all.part(call, RouteEntry[].class, RouteEntry::of)),
        merge("alarms", all::alarms),
        merge("errors", all::errors),
        Route.of("GET /events?chassis&limit", merges, all::events),
        Route.of("GET /events/stream?chassis&limit", follows, streams::open),
        Route.of("GET /trace?from&to", waits, new Tracer(services, relay)::trace),
        Route.of(
            "POST /linktest?from&to&bytes&transfers&seed",
            waits,
            new LinkTestResource(services)::run));
  }

  private List<Route> region() {
    RegionResource region = new RegionResource(services);
    return List.of(
        Route.of("GET /region", waits, call -> region.state()),
        Route.of("POST /region/settle?timeoutMillis", waits, region::settle).needing(Right.READ),
        Route.of("GET /region/check?patienceMillis", waits, region::check),
        Route.of("GET /region/routes", waits, call -> region.routes()),
        Route.of("PUT /region/routes?a&b", waits, region::addRoute),
        Route.of("DELETE /region/routes?a&b", waits, region::removeRoute));
  }

  private List<Route> federation() {
    FederationResource federation = new FederationResource(services);
    int body = Limits.FEDERATION_BYTES;
    return List.of(
        Route.of("GET /federation", waits, call -> federation.state()),
        Route.of("GET /federation/card", waits, call -> federation.card()).needing(Right.INSPECT),
        administer("POST /federation/expect", waits, federation::expect).taking(body),
        administer("POST /federation/members", waits, federation::admit).taking(body),
        administer("DELETE /federation/members/{region}", waits, federation::remove),
        administer("POST /federation/go-alone", waits, call -> federation.goAlone()),
        Route.of("PUT /federation/provider?name", waits, federation::use),
        Route.of("PUT /federation/costs", waits, federation::setCosts).taking(body));
  }

  private List<Route> locks() {
    LockResource locks = new LockResource(services);
    String claim = "/locks/{lock}/claims/{claim}";
    return List.of(
        Route.of("GET /locks", waits, call -> locks.list()),
        Route.of("PUT " + claim + "?owner&waitMillis", polls, locks::claim).needing(Right.CLAIM),
        Route.of("POST " + claim + "/renew", holds, locks::renew).needing(Right.CLAIM),
        Route.of("DELETE " + claim, holds, locks::release).needing(Right.CLAIM));
  }

  private List<Route> networks() {
    NetworkResource networks = new NetworkResource(services);
    int body = Limits.NETWORK_BYTES;
    return List.of(
        Route.of("GET /networks", surveys, call -> networks.list()),
        Route.of("GET /networks/{name}", surveys, networks::show),
        Route.of(
            "GET /capacity?chassis&device&reserved", surveys, new CapacityResource(services)::list),
        Route.of("POST /networks?dryRun", builds, networks.creation()).taking(body),
        Route.of("PUT /networks/{name}?dryRun", builds, networks::update).taking(body),
        Route.of("DELETE /networks/{name}?dryRun", builds, networks::delete),
        Route.of("POST /networks/settle?timeoutMillis", waits, networks::settle)
            .needing(Right.READ));
  }

  private List<Route> grid() {
    GridResource grid = new GridResource(services);
    return List.of(
        Route.of("GET /agents", jobs, call -> grid.agents()),
        administer("POST /agents", releases, grid::publish).taking(Checkpoint.MOST_BYTES),
        Route.of("GET /agencies", jobs, call -> grid.resources()),
        administer("POST /agencies/drain?board&timeoutMillis", vigils, grid::drain),
        administer("POST /agencies/resume?board", jobs, grid::resume),
        administer("DELETE /agencies?board", jobs, grid::forget),
        Route.of("GET /jobs", results, grid::jobs),
        Route.of("POST /jobs", jobs, grid.submission())
            .taking(Limits.JOB_BYTES)
            .needing(Right.COMPUTE),
        Route.of("GET /jobs/{job}?waitMillis", vigils, grid::job),
        Route.of("POST /jobs/{job}/cancel", jobs, grid::cancel).needing(Right.COMPUTE),
        Route.of("GET /jobs/{job}/result?partial", results, grid::result));
  }

  private List<Route> chassis() {
    ChassisResource chassis = new ChassisResource(services);
    PortResource ports = new PortResource(services);
    return List.of(
        inChassis("GET ", reads, call -> services.view()),
        inChassis("GET /nodes", reads, call -> services.view().nodes()),
        inChassis("GET /switches", reads, call -> services.view().switches()),
        inChassis("GET /ports", reads, call -> services.view().ports()),
        inChassis("GET /routes", reads, call -> RouteEntry.of(services.view())),
        inChassis("GET /alarms", reads, call -> services.journal().alarms()),
        inChassis("GET /events?limit&after", reads, chassis::events),
        inChassis("GET /transactions", reads, call -> services.primary().transactions()),
        inChassis("GET /trace?from&to", waits, chassis::trace),
        inChassis("GET /leg?ingress&id", waits, chassis::leg),
        inChassis("GET /errors", waits, call -> chassis.errors()),
        inChassis("POST /impact?file&disruptive", previews, new Preview(services)::impact)
            .taking(SiteReader.MAX_BYTES)
            .needing(Right.READ),
        inChassis("POST /settle?timeoutMillis", waits, chassis::settle).needing(Right.READ),
        inChassis("POST /switchover", waits, call -> chassis.switchover()),
        inChassis("POST /ports/enable?port", waits, ports::enable),
        inChassis("POST /ports/disable?port", waits, ports::disable));
  }

  private List<Route> access() {
    AccessResource access = new AccessResource(services);
    return List.of(
        Route.of("GET /whoami", reads, Call::caller),
        Route.of("GET /users", reads, call -> access.users()).needing(Right.INSPECT),
        Route.of("GET /audit?limit", merges, access::audit).needing(Right.INSPECT),
        administer("POST /users/{user}?role", waits, access::add),
        administer("PUT /users/{user}?role", waits, access::setRole),
        administer("DELETE /users/{user}", waits, access::remove),
        administer("POST /users/{user}/tokens?label", waits, access::createToken),
        administer("DELETE /tokens/{token}", waits, access::revoke));
  }

  private List<Route> upgrades() {
    UpgradeResource upgrade = new UpgradeResource(services);
    return List.of(
        Route.of("GET /bundles?boards", merges, upgrade::inventory),
        Route.of("GET /upgrade", waits, call -> services.upgrades().status()),
        Route.of("POST /releases/{release}/plan?boards", releases, upgrade::plan)
            .needing(Right.INSPECT),
        administer("POST /releases", releases, upgrade::store).taking(Upgrades.MAX_BYTES),
        administer(
            "POST /releases/{release}/apply?boards&canary&group&inPlace&allowDowngrade&deadlineMillis&soakMillis",
            releases,
            upgrade::apply),
        administer("POST /upgrade/undo", releases, call -> services.upgrades().undo()),
        administer("POST /upgrade/pause", waits, call -> services.upgrades().pause()),
        administer("POST /upgrade/resume", waits, call -> services.upgrades().resume()),
        administer("POST /upgrade/abort", waits, call -> services.upgrades().abort()),
        Route.of("GET /replacement?board", waits, upgrade::replacement),
        administer("POST /replacement?board", waits, upgrade::replace),
        administer("PUT /features/{feature}?board", waits, call -> upgrade.setFeature(call, true)),
        administer(
            "DELETE /features/{feature}?board", waits, call -> upgrade.setFeature(call, false)));
  }

  private static Route administer(String line, Lane lane, Route.Handler handler) {
    return Route.of(line, lane, handler).needing(Right.ADMINISTER);
  }

  private Route merge(String part, Route.Handler handler) {
    return Route.of("GET /" + part + "?chassis", merges, handler);
  }

  private Route change(String line, Route.Handler handler) {
    return Route.of(line, sites, handler).on(Route.Server.SITE_KEEPER);
  }

  private static Route inChassis(String line, Lane lane, Route.Handler handler) {
    return Route.of(line.replace(" ", " /chassis/{chassis}"), lane, handler)
        .on(Route.Server.CHASSIS);
  }
}
