package rioja.http;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import rioja.cluster.access.Caller;
import rioja.cluster.network.NetworkState;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.region.RegionState;
import rioja.cluster.role.RoleState;
import rioja.coordination.federation.FederationState;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.nms.Transactions;
import rioja.fabric.site.Site;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.ResourceTree;
import rioja.http.Exposition.Family;
import rioja.http.Exposition.Label;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.platform.RefusedException;

/**
 * One scrape. A board tells of itself, a primary of its chassis too, and the active CNMS of its
 * region, so that a sum over all boards counts nothing twice.
 */
final class Metrics {
  /** For each service that is asked. Together they stay within Prometheus's usual 10 seconds. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private enum Part {
    RECORDS,
    FABRIC,
    ERRORS,
    REGION,
    FEDERATION,
    NETWORKS,
    GRID
  }

  private final Services services;
  private final Exposition page = new Exposition();
  private final Map<Part, Boolean> collected = new EnumMap<>(Part.class);

  private Metrics(Services services) {
    this.services = services;
  }

  static String of(Services services, Map<Problem.Kind, Long> refusals) throws IOException {
    Metrics scrape = new Metrics(services);
    scrape.process();
    scrape.board(refusals);
    scrape.collect(Part.RECORDS, scrape::records);
    services.roleState().ifPresent(scrape::chassis);
    services.region().filter(any -> services.isCnms()).ifPresent(scrape::region);
    Family up = scrape.page.metric("rioja_collector_up", "Whether a part of this scrape was read.");
    scrape.collected.forEach((part, read) -> up.add(read, new Label("collector", part)));
    return scrape.page.toString();
  }

  /** A service that is away or slow costs only its own figures. */
  private void collect(Part part, Runnable reading) {
    try {
      reading.run();
      collected.put(part, true);
    } catch (RefusedException e) {
      collected.put(part, false);
    }
  }

  /** Without JMX, whose classes would cost the board megabytes. */
  private void process() throws IOException {
    ProcessHandle.Info info = ProcessHandle.current().info();
    Family cpu = page.metric("process_cpu_seconds_total", "User and system CPU time.");
    info.totalCpuDuration().ifPresent(time -> cpu.add(time.toMillis() / 1e3));
    Family start = page.metric("process_start_time_seconds", "When it started, since 1970.");
    info.startInstant().ifPresent(time -> start.add(time.getEpochSecond()));
    Family resident = page.metric("process_resident_memory_bytes", "Resident memory.");
    Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .forEach(line -> resident.add(1024 * Long.parseLong(line.replaceAll("\\D", ""))));
    Runtime jvm = Runtime.getRuntime();
    page.metric("rioja_heap_used_bytes", "The Java heap in use, with its garbage.")
        .add(jvm.totalMemory() - jvm.freeMemory());
    page.metric("rioja_heap_max_bytes", "The limit of the Java heap.").add(jvm.maxMemory());
  }

  private void board(Map<Problem.Kind, Long> refusals) {
    Health health = new Health(services);
    page.metric("rioja_board_info", "The board's name.")
        .add(1, new Label("board", services.boardName()));
    page.metric("rioja_ready", "Whether /readyz succeeds.").add(health.unready().isEmpty());
    page.metric(
            "rioja_loop_overdue_seconds", "How late the latest management loop is for its turn.")
        .add(health.overdue().toMillis() / 1e3);
    Family refused = page.metric("rioja_api_refusals_total", "Requests that ended in a problem.");
    refusals.forEach((kind, count) -> refused.add(count, new Label("type", kind)));
  }

  private void records() {
    BoardStatus status = services.status();
    Map<String, Long> alarms =
        services.journal().alarms().stream()
            .collect(Collectors.groupingBy(RaisedAlarm::kind, TreeMap::new, Collectors.counting()));
    page.metric("rioja_etcd_reachable", "Whether etcd answers.").add(status.etcd().reachable());
    Exposition region = page.about("region", Objects.toString(status.region(), ""));
    region
        .metric("rioja_site_revision", "The site in force; 0 for none.")
        .add(status.siteRevision());
    region
        .metric("rioja_cnms_active", "Whether this board is the active CNMS.")
        .add(services.isCnms());
    Family raised =
        page.about("chassis", services.ownChassis().map(ChassisName::text).orElse(""))
            .metric("rioja_alarms", "The chassis's alarms, as this board knows them.");
    alarms.forEach((kind, count) -> raised.add(count, new Label("kind", kind)));
  }

  private void chassis(RoleState role) {
    Exposition chassis = page.about("chassis", role.chassis());
    chassis.metric("rioja_primary", "Whether this board is primary.").add(role.leading());
    chassis
        .metric("rioja_standby", "Whether this board is standby.")
        .add(role.board().equals(role.standby()));
    chassis.metric("rioja_term", "Rises with each new primary.").add(role.term().number());
    if (role.leading()) {
      collect(Part.FABRIC, () -> fabric(chassis));
      collect(Part.ERRORS, () -> errors(chassis));
    }
  }

  private void fabric(Exposition chassis) {
    ChassisView view = services.view();
    Transactions sent = services.manager().transactions();
    chassis
        .metric("rioja_nodes", "The positions of endpoints.")
        .byState(view.nodes(), NodeView::state, DeviceState.values());
    chassis
        .metric("rioja_switches", "The positions of switches.")
        .byState(view.switches(), SwitchView::state, DeviceState.values());
    chassis
        .metric("rioja_ports", "The ports of the switches that were reached.")
        .byState(view.ports(), PortView::state, PortView.State.values());
    chassis
        .metric("rioja_maintenance_transactions_total", "Remote maintenance transactions.")
        .add(sent.change(), new Label("purpose", "change"))
        .add(sent.sweep(), new Label("purpose", "sweep"))
        .add(sent.audit(), new Label("purpose", "audit"));
  }

  private void errors(Exposition chassis) {
    List<PortErrors> ports = await(services.manager().errors());
    Family errors = chassis.metric("rioja_port_errors_total", "Trouble found at a switch's port.");
    for (PortErrors each : ports) {
      Label port = new Label("port", each.port());
      errors
          .add(each.linkLosses(), port, new Label("kind", "link-loss"))
          .add(each.resynchronisations(), port, new Label("kind", "resynchronisation"))
          .add(each.inputErrors(), port, new Label("kind", "input"))
          .add(each.outputErrors(), port, new Label("kind", "output"))
          .add(each.retries(), port, new Label("kind", "retry"))
          .add(each.drops(), port, new Label("kind", "drop"));
    }
  }

  private void region(Site.Region own) {
    Exposition region = page.about("region", own.name());
    collect(Part.REGION, () -> routing(region));
    collect(Part.FEDERATION, () -> federation(region));
    collect(Part.NETWORKS, () -> networks(region));
    collect(Part.GRID, () -> grid(region));
  }

  private void routing(Exposition region) {
    RegionState state = await(services.cnms().state());
    region
        .metric("rioja_fibres", "The fibres within the region.")
        .byState(state.fibres(), RegionState.Fibre::state, RegionState.Fibre.State.values());
    region
        .metric("rioja_silent_chassis", "Chassis with no manager that answers.")
        .add(state.chassis().stream().filter(RegionState.Member::silent).count());
    region
        .metric("rioja_unrouted_chassis", "Chassis that lack a route to another.")
        .add(state.unrouted().size());
  }

  private void federation(Exposition region) {
    FederationState state = await(services.federation().state());
    region
        .metric("rioja_federation_members", "The regions that share their locks.")
        .byState(
            state.members(),
            FederationState.MemberState::standing,
            FederationState.Standing.values());
  }

  private void networks(Exposition region) {
    List<NetworkState> networks = await(services.networks().list());
    region
        .metric("rioja_networks", "The logical networks that the region has a part in.")
        .byState(networks, NetworkState::state, NetworkState.State.values());
  }

  private void grid(Exposition region) {
    ResourceTree resources = await(services.grid().resources());
    List<JobView> jobs = await(services.grid().jobs(Caller.ROOT));
    region
        .metric("rioja_agencies", "The boards that run jobs.")
        .byState(resources.agencies(), ResourceTree.Agency::state, ResourceTree.State.values());
    region
        .metric("rioja_jobs", "The jobs under way, and the ended ones that are kept.")
        .byState(jobs, JobView::state, JobView.State.values());
  }

  private static <T> T await(CompletableFuture<T> answer) {
    return Waits.result(answer, PATIENCE, "reading metrics");
  }
}
