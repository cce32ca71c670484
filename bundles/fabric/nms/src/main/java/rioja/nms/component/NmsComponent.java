package rioja.nms.component;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.ChassisRole;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.network.OverlaySource;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Impact;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.Reading;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.nms.Transactions;
import rioja.fabric.region.RouteTask;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.site.Site;
import rioja.launcher.api.Pulse;
import rioja.nms.Manager;
import rioja.nms.Meter;
import rioja.nms.Pace;
import rioja.platform.Board;
import rioja.platform.Subscription;

/**
 * Runs a {@link Manager} while this board is primary. Every reference is dynamic, so that replacing
 * a driver, an engine or the records never restarts it.
 */
@Component(immediate = true, configurationPid = "rioja.nms")
@Designate(ocd = NmsComponent.Config.class)
public final class NmsComponent implements ChassisManager, Pulse {
  @ObjectClassDefinition(name = "Rioja in-chassis manager")
  @interface Config {
    @AttributeDefinition(description = "The name of the routing engine")
    String engine() default "balanced";

    @AttributeDefinition(description = "The time between two looks at every port")
    long sweepMillis() default 2000;

    @AttributeDefinition(description = "How fast tables and settings are read back")
    int auditReadsPerSecond() default 200;
  }

  private final Meter meter = new Meter();
  private final Services services;
  private final Duty duty;

  @Activate
  public NmsComponent(Config config) {
    services = new Services(config.engine());
    duty = new Duty(services, new Pace(config.sweepMillis(), config.auditReadsPerSecond()), meter);
  }

  /** Runs once the references that exist are bound, so the first survey has its drivers. */
  @Activate
  void activate() {
    duty.start();
  }

  @Deactivate
  void deactivate() throws InterruptedException {
    duty.stop();
    services.kept.close();
  }

  @Override
  public Optional<ChassisView> view() {
    return services.latestView(duty.leading());
  }

  @Override
  public Duration overdue() {
    return duty.pulse().overdue();
  }

  @Override
  public Optional<String> stall() {
    return duty.stall();
  }

  @Override
  public CompletableFuture<ChassisView> settle() {
    return duty.request(Manager::settle);
  }

  @Override
  public CompletableFuture<RouteTrace> trace(String from, String to) {
    return duty.request((manager, reply) -> reply.complete(manager.trace(from, to)));
  }

  @Override
  public CompletableFuture<Leg> follow(PortRef ingress, DeviceId id) {
    return duty.request((manager, reply) -> reply.complete(manager.follow(ingress, id)));
  }

  @Override
  public CompletableFuture<Reading> read() {
    return duty.request((manager, reply) -> reply.complete(manager.read()));
  }

  @Override
  public CompletableFuture<ChassisView> accept(RouteTask task) {
    return new Confirmation(services::flushed, services::storedView)
        .of(duty.request((manager, reply) -> manager.accept(task, reply)));
  }

  @Override
  public CompletableFuture<Void> overlaid() {
    return duty.request(
        (manager, reply) -> {
          services.overlay().ifPresent(manager::obey);
          manager.overlaid(reply);
        });
  }

  @Override
  public CompletableFuture<Impact> impact(Site proposed) {
    return duty.request((manager, reply) -> reply.complete(manager.impact(proposed)));
  }

  @Override
  public CompletableFuture<List<PortErrors>> errors() {
    return duty.request((manager, reply) -> reply.complete(manager.errors()));
  }

  @Override
  public CompletableFuture<Void> release(PortRef port) {
    return duty.request(
        (manager, reply) -> {
          manager.release(port);
          reply.complete(null);
        });
  }

  @Override
  public Transactions transactions() {
    return meter.totals();
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void bindDriver(SwitchDriver driver) {
    services.drivers.add(0, driver);
    duty.toolsChanged();
  }

  void unbindDriver(SwitchDriver driver) {
    services.drivers.remove(driver);
    duty.toolsChanged();
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void bindEngine(RoutingEngine engine) {
    services.engines.add(0, engine);
    duty.toolsChanged();
  }

  void unbindEngine(RoutingEngine engine) {
    services.engines.remove(engine);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindRole(ChassisRole role) {
    Subscription changes = role.onChange(duty::wake);
    Subscription enlistment = role.enlistManager(duty::windUp);
    services.role.bind(
        role,
        () -> {
          changes.close();
          enlistment.close();
        });
    duty.wake();
  }

  void unbindRole(ChassisRole role) {
    services.role.unbind(role);
    duty.wake();
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindBoard(Board board) {
    services.board.bind(board, () -> {});
  }

  void unbindBoard(Board board) {
    services.board.unbind(board);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindRegistry(SiteRegistry registry) {
    services.registry.bind(registry, registry.onChange(duty::wake));
    duty.wake();
  }

  void unbindRegistry(SiteRegistry registry) {
    services.registry.unbind(registry);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindRecords(ChassisRecords records) {
    services.records.bind(records, () -> {});
    duty.wake();
  }

  void unbindRecords(ChassisRecords records) {
    services.records.unbind(records);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindRegion(RegionRecords region) {
    services.region.bind(region, () -> {});
  }

  void unbindRegion(RegionRecords region) {
    services.region.unbind(region);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindJournal(Journal journal) {
    services.journal.bind(journal, () -> {});
    duty.wake();
  }

  void unbindJournal(Journal journal) {
    services.unbindJournal(journal);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindNetworks(OverlaySource networks) {
    services.networks.bind(networks, networks.onChange(duty::wake));
    duty.wake();
  }

  void unbindNetworks(OverlaySource networks) {
    services.networks.unbind(networks);
  }
}
