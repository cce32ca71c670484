package rioja.networks.component;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionManager;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.Federation;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.coordination.lock.Locks;
import rioja.fabric.network.NetworkName;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Site;
import rioja.networks.Surroundings;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * The board's services. The manager and the CNMS may come and go: the manager waits for this
 * bundle's overlay, and most boards are no CNMS.
 */
final class BoardSurroundings implements Surroundings {
  private static final Logger LOG = LoggerFactory.getLogger(BoardSurroundings.class);
  private static final long PATIENCE_SECONDS = 30;

  /** Those without which nothing works. */
  record Required(
      Board board,
      Store store,
      SiteRegistry sites,
      ChassisRecords chassis,
      CnmsDirectory directory,
      Journal journal,
      Peers peers,
      DistantPeers distant) {}

  final AtomicReference<@Nullable ChassisManager> manager = new AtomicReference<>();
  final AtomicReference<@Nullable RegionManager> region = new AtomicReference<>();
  final AtomicReference<@Nullable CnmsRole> role = new AtomicReference<>();
  final AtomicReference<@Nullable Locks> locks = new AtomicReference<>();
  final AtomicReference<@Nullable Federation> federation = new AtomicReference<>();

  private final Required services;

  BoardSurroundings(Required services) {
    this.services = services;
  }

  @Override
  public BoardName board() {
    return services.board().name();
  }

  @Override
  public Store store() {
    return services.store();
  }

  @Override
  public Optional<Site> site() {
    return services.sites().current().map(AppliedSite::site);
  }

  @Override
  public List<ChassisStatus> roles() {
    return services.chassis().region();
  }

  @Override
  public Optional<BoardName> cnms() {
    return services.directory().active().map(CnmsInstance::board);
  }

  @Override
  public Optional<Guard> primaryFence() {
    return services.chassis().fence();
  }

  @Override
  public Optional<CnmsRole.Voice> voice() {
    return Optional.ofNullable(role.get()).flatMap(CnmsRole::voice);
  }

  @Override
  public Optional<ChassisView> ownView() {
    return services.chassis().latest();
  }

  @Override
  public CompletableFuture<List<ChassisView>> views() {
    return bounded(bound(region, "CNMS").views());
  }

  @Override
  public CompletableFuture<Void> overlaid() {
    return bounded(bound(manager, "manager").overlaid());
  }

  @Override
  public Locks locks() {
    return bound(locks, "epoch service");
  }

  @Override
  public CompletableFuture<FederationState> federation() {
    return bounded(bound(federation, "epoch service").state());
  }

  @Override
  public CompletableFuture<FederationId> federationId() {
    return bounded(bound(federation, "epoch service").card()).thenApply(Card::federation);
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    return services.peers().call(board, method, request, deadline);
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardAddress board, Method<Q, A> method, Q request, Duration deadline) {
    return services.distant().call(board, method, request, deadline);
  }

  @Override
  public <T> T await(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new RefusedException(
              Reason.UNAVAILABLE, "a service of this board does not answer: " + failure.getCause());
    } catch (InterruptedException stopping) {
      throw interrupted();
    }
  }

  @Override
  public long nowMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  @Override
  public void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException stopping) {
      throw interrupted();
    }
  }

  @Override
  public Optional<byte[]> load(String file) {
    return services.board().load(file);
  }

  @Override
  public void save(String file, byte[] content) {
    services.board().save(file, content);
  }

  @Override
  public void record(String kind, NetworkName subject, String message) {
    LOG.debug("{} {}: {}", kind, subject, message);
    services.journal().record(kind, subject.text(), message);
  }

  @Override
  public void setAlarms(List<Alarm> alarms) {
    services.journal().setAlarms("networks", alarms);
  }

  private <T> T bound(AtomicReference<@Nullable T> service, String what) {
    T current = service.get();
    if (current == null) {
      throw new RefusedException(Reason.NOT_PRIMARY, board() + " has no " + what + " just now");
    }
    return current;
  }

  private static <T> CompletableFuture<T> bounded(CompletableFuture<T> future) {
    return future.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  private static RefusedException interrupted() {
    Thread.currentThread().interrupt();
    return new RefusedException(
        Reason.UNAVAILABLE,
        "the builder of networks is being replaced; look again, since the change may have been made");
  }
}
