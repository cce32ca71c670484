package rioja.role;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferenceCardinality.OPTIONAL;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.Incumbent;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.cluster.upgrade.Admission;
import rioja.fabric.DeviceName;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.Mport;
import rioja.launcher.api.Pulse;
import rioja.platform.Board;
import rioja.platform.Subscription;
import rioja.platform.tls.Credentials;

/** Runs the election on a board. Replacing any service but {@link Board} leaves it running. */
@Component(
    immediate = true,
    configurationPid = "rioja.role",
    configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = RoleService.Config.class)
public final class RoleService implements ChassisRole, Pulse {
  private static final Logger LOG = LoggerFactory.getLogger(RoleService.class);
  private static final long ANNOUNCEMENT_WAIT_SECONDS = 2;

  /** The settings under {@code rioja.role}. */
  @ObjectClassDefinition(name = "Rioja primary and standby")
  public @interface Config {
    /** The {@code host:port} on which this board receives heartbeats. */
    String listen() default "";

    /** The {@code host:port} of the other controller; empty if there is none. */
    String peer() default "";

    int heartbeatMillis() default 100;

    int timeoutMillis() default 1500;
  }

  private final ReplaceableMport mport = new ReplaceableMport();
  private final Map<SiteRegistry, Subscription> registries = new ConcurrentHashMap<>();
  private final Map<Admission, Subscription> admissions = new ConcurrentHashMap<>();
  private final BooleanSupplier shuttingDown;
  private final Bindings bindings;
  private final ElectionLoop loop;

  @Activate
  public RoleService(@Reference Board board, Config config, BundleContext context)
      throws IOException {
    this(board, config, isStopping(context.getBundle(Constants.SYSTEM_BUNDLE_ID)));
  }

  RoleService(Board board, Config config, BooleanSupplier shuttingDown) throws IOException {
    this.shuttingDown = shuttingDown;
    DeviceName name = new DeviceName(board.name().text());
    Timing timing = new Timing(config.heartbeatMillis(), config.timeoutMillis());
    TermFile termFile = new TermFile(board);
    HeartbeatSocket socket = new HeartbeatSocket(config.listen(), config.peer(), seal(board));
    RoleState initial = new RoleState(name.chassis(), board.name(), termFile.term(), null, null);
    bindings = new Bindings(initial, socket, termFile);
    loop = new ElectionLoop(name, timing, mport, socket, termFile, bindings);
    // Until the updater says otherwise, so that a board that has served does not depend on it.
    loop.admit(board.credentials().isEmpty() || termFile.place().isPresent());
  }

  private static Optional<HeartbeatSeal> seal(Board board) throws IOException {
    Optional<Credentials> credentials = board.credentials();
    return credentials.isEmpty()
        ? Optional.empty()
        : Optional.of(new HeartbeatSeal(credentials.get().heartbeatKey()));
  }

  private static BooleanSupplier isStopping(Bundle framework) {
    return () -> framework.getState() == Bundle.STOPPING;
  }

  @Activate
  void start() {
    loop.start();
  }

  @Deactivate
  void stop() throws InterruptedException {
    loop.stop(!shuttingDown.getAsBoolean());
  }

  @Override
  public RoleState state() {
    return bindings.state();
  }

  @Override
  public Optional<Tenure> tenure() {
    return bindings.tenure();
  }

  @Override
  public Subscription onChange(Runnable listener) {
    return bindings.onChange(listener);
  }

  @Override
  public Subscription enlistManager(Incumbent manager) {
    return bindings.enlistManager(manager);
  }

  @Override
  public Duration overdue() {
    return loop.pulse().overdue();
  }

  @Override
  public boolean peerLacksStore() {
    return loop.peerLacksStore();
  }

  @Override
  public CompletableFuture<RoleState> switchover() {
    return loop.switchover();
  }

  @Override
  public void announcePause(Duration atMost) {
    try {
      loop.announcePause(atMost).get(ANNOUNCEMENT_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException notAnnounced) {
      LOG.debug("No pause was announced", notAnnounced);
    }
  }

  @Reference(cardinality = OPTIONAL, policy = DYNAMIC)
  void bindMport(Mport driver) {
    mport.use(driver);
  }

  void unbindMport(Mport driver) {
    if (mport.uses(driver) && !shuttingDown.getAsBoolean()) {
      announcePause(Duration.ofMillis(Timing.USUAL_PAUSE_MILLIS));
    }
    mport.drop(driver);
  }

  @Reference(cardinality = OPTIONAL, policy = DYNAMIC)
  void bindRegistry(SiteRegistry registry) {
    registries.put(registry, registry.onChange(() -> loop.readSiteFrom(registry)));
    loop.readSiteFrom(registry);
  }

  void unbindRegistry(SiteRegistry registry) {
    Optional.ofNullable(registries.remove(registry)).ifPresent(Subscription::close);
  }

  @Reference(cardinality = OPTIONAL, policy = DYNAMIC)
  void bindAdmission(Admission admission) {
    admissions.put(admission, admission.onChange(() -> heed(admission)));
    heed(admission);
  }

  void unbindAdmission(Admission admission) {
    Optional.ofNullable(admissions.remove(admission)).ifPresent(Subscription::close);
  }

  private synchronized void heed(Admission admission) {
    Admission.Verdict verdict = admission.verdict();
    if (verdict != Admission.Verdict.UNKNOWN) {
      loop.admit(verdict == Admission.Verdict.GRANTED);
    }
  }

  @Reference(cardinality = OPTIONAL, policy = DYNAMIC)
  void bindRecords(ChassisRecords records) {
    bindings.records.set(records);
  }

  void unbindRecords(ChassisRecords records) {
    bindings.records.compareAndSet(records, null);
  }

  @Reference(cardinality = OPTIONAL, policy = DYNAMIC)
  void bindJournal(Journal journal) {
    bindings.journal.set(journal);
  }

  void unbindJournal(Journal journal) {
    bindings.journal.compareAndSet(journal, null);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
  void bindDriver(SwitchDriver driver) {
    bindings.drivers.add(driver);
  }

  void unbindDriver(SwitchDriver driver) {
    bindings.drivers.remove(driver);
  }
}
