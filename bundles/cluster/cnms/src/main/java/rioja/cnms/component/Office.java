package rioja.cnms.component;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.ChassisCalls;
import rioja.cluster.region.CheckReport;
import rioja.cluster.region.RegionName;
import rioja.cnms.Basis;
import rioja.cnms.Cnms;
import rioja.cnms.Grant;
import rioja.cnms.Orders;
import rioja.cnms.Surroundings;
import rioja.cnms.check.RegionCheck;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RoutingEngine;
import rioja.platform.RefusedException;
import rioja.platform.Subscription;

/** One term as the active CNMS: the core, and the board as its surroundings. Has one thread. */
final class Office implements Surroundings {
  private static final Logger LOG = LoggerFactory.getLogger(Office.class);
  private static final String ALARM_SOURCE = "cnms";

  private final Candidacy.Mandate mandate;
  private final Services services;
  private final Engines engines;
  private final Runnable wake;
  private final Archive archive;
  private final Cnms cnms;
  private final Map<ChassisName, RegionRecords.ViewFeed> feeds = new TreeMap<>();
  private final Map<ChassisName, ChassisView> views = new TreeMap<>();
  private final Set<ChassisName> changed = ConcurrentHashMap.newKeySet();
  private List<ChassisStatus> roles = List.of();
  private Optional<RoutingEngine> engine = Optional.empty();
  private Orders orders;

  Office(Candidacy.Mandate mandate, Services services, Engines engines, Runnable wake) {
    this.mandate = mandate;
    this.services = services;
    this.engines = engines;
    this.wake = wake;
    archive = new Archive(services.store(), mandate.fence());
    orders = readOrders();
    cnms = new Cnms(mandate.term(), orders, archive.grants(), archive.basis(), this);
  }

  Candidacy.Mandate mandate() {
    return mandate;
  }

  Optional<RegionName> region() {
    return orders.site().regions().stream()
        .filter(region -> region.chassis().stream().anyMatch(orders.members()::contains))
        .findFirst()
        .map(region -> new RegionName(region.name()));
  }

  Cnms cnms() {
    return cnms;
  }

  List<ChassisView> views() {
    return List.copyOf(views.values());
  }

  /** Tells the core what has changed. Only the views that have are read. */
  void catchUp() {
    roles = services.chassis().region();
    orders = readOrders();
    cnms.obey(orders);
    cnms.see(roles);
    followMembers();
    for (ChassisName name : List.copyOf(changed)) {
      changed.remove(name);
      Optional.ofNullable(feeds.get(name))
          .flatMap(RegionRecords.ViewFeed::latest)
          .ifPresent(this::see);
    }
    if (!engine.equals(engines.chosen())) {
      engine = engines.chosen();
      cnms.engineChanged();
    }
  }

  /** Tells the core all that etcd holds now, whatever the watches have delivered. */
  void readAfresh() {
    services.catchUp();
    catchUp();
    if (!orders.fibres().isEmpty()) {
      feeds.values().forEach(feed -> feed.fresh().ifPresent(this::see));
    }
  }

  /** Reads every chassis at once, and has {@code owner} take in the answers and judge them. */
  CompletableFuture<CheckReport> check(Duration patience, Executor owner) {
    RegionCheck check = new RegionCheck(orders);
    CompletableFuture<?>[] readings =
        orders.members().stream()
            .map(
                name ->
                    call(name, ChassisCalls.READ, new Nothing(), patience)
                        .thenAcceptAsync(check::add, owner)
                        // The report names each chassis that gave no reading.
                        .exceptionally(silence -> null))
            .toArray(CompletableFuture[]::new);
    return CompletableFuture.allOf(readings).thenApplyAsync(all -> check.report(), owner);
  }

  void close(RefusedException cause) {
    feeds.values().forEach(Subscription::close);
    cnms.retire(cause);
    setAlarms(List.of());
  }

  @Override
  public long nowMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  @Override
  public String engineName() {
    return engines.name();
  }

  @Override
  public Optional<RoutingEngine> engine() {
    return engine;
  }

  @Override
  public void store(List<Grant> grants) {
    archive.store(grants);
  }

  @Override
  public void conclude(Basis basis, List<ChassisName> gone) {
    archive.conclude(basis, gone);
  }

  @Override
  public void setRouteWanted(WantedRoute route, boolean wanted) {
    services.sites().setRouteWanted(route, wanted, mandate.fence());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The core reads the outcome from the reply itself.
  public CompletableFuture<ChassisCalls.Receipt> send(
      ChassisName chassis, ChassisCalls.Errand errand, Duration deadline) {
    CompletableFuture<ChassisCalls.Receipt> reply =
        call(chassis, ChassisCalls.ERRAND, errand, deadline);
    reply.whenComplete((receipt, failure) -> wake.run());
    return reply;
  }

  @Override
  public void record(String kind, String subject, String message) {
    LOG.info("{} {}: {}", kind, subject, message);
    services.journal().record(kind, subject, message);
  }

  @Override
  public void setAlarms(List<Alarm> alarms) {
    services.journal().setAlarms(ALARM_SOURCE, alarms);
  }

  private <Q extends Record, A extends Record> CompletableFuture<A> call(
      ChassisName chassis, Method<Q, A> method, Q request, Duration deadline) {
    return roles.stream()
        .filter(status -> status.name().equals(chassis))
        .flatMap(status -> Stream.ofNullable(status.primary()))
        .findFirst()
        .map(primary -> services.peers().call(primary, method, request, deadline))
        .orElseGet(
            () ->
                CompletableFuture.failedFuture(
                    new RefusedException(
                        RefusedException.Reason.UNAVAILABLE, chassis + " has no primary")));
  }

  private void see(ChassisView view) {
    if (!view.equals(views.put(view.chassis(), view))) {
      cnms.see(view);
    }
  }

  private void followMembers() {
    for (ChassisName name : List.copyOf(feeds.keySet())) {
      if (!orders.members().contains(name)) {
        Objects.requireNonNull(feeds.remove(name)).close();
        views.remove(name);
      }
    }
    orders.members().forEach(member -> feeds.computeIfAbsent(member, this::follow));
  }

  private RegionRecords.ViewFeed follow(ChassisName chassis) {
    changed.add(chassis);
    return services
        .region()
        .follow(
            chassis,
            () -> {
              changed.add(chassis);
              wake.run();
            });
  }

  /** The region is that of the chassis whose boards use this etcd, this board's own first. */
  private Orders readOrders() {
    AppliedSite applied =
        services
            .sites()
            .current()
            .orElseThrow(
                () ->
                    new RefusedException(
                        RefusedException.Reason.UNAVAILABLE, "no site has been applied yet"));
    ChassisName own = new ChassisName(services.board().group());
    List<ChassisName> known =
        Stream.concat(Stream.of(own), services.chassis().region().stream().map(ChassisStatus::name))
            .toList();
    return Orders.of(applied, known, services.sites().routes());
  }
}
