package rioja.networks;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.Method;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.coordination.lock.Locks;
import rioja.fabric.network.NetworkName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;

/**
 * All that the builders need of their board. They block while they wait, always through this, so
 * that a simulation can let time pass there.
 */
public interface Surroundings {
  BoardName board();

  Store store();

  Optional<Site> site();

  /** The roles in each chassis of the region. */
  List<ChassisStatus> roles();

  /** The board of the active CNMS. */
  Optional<BoardName> cnms();

  /** Present while this board is its chassis's primary. */
  Optional<Guard> primaryFence();

  /** Present while this board is the active CNMS. */
  Optional<CnmsRole.Voice> voice();

  Optional<ChassisView> ownView();

  /** Those of all chassis. Only the active CNMS has them. */
  CompletableFuture<List<ChassisView>> views();

  /** Completes once this board's manager has laid the overlay that it is shown now. */
  CompletableFuture<Void> overlaid();

  /** Refused where the board has no epoch service. */
  Locks locks();

  CompletableFuture<FederationState> federation();

  CompletableFuture<FederationId> federationId();

  <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline);

  <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardAddress board, Method<Q, A> method, Q request, Duration deadline);

  /** Waits for a future that has a deadline of its own, and throws what it failed with. */
  <T> T await(CompletableFuture<T> future);

  long nowMillis();

  void pause(long millis);

  Optional<byte[]> load(String file);

  void save(String file, byte[] content);

  void record(String kind, NetworkName subject, String message);

  void setAlarms(List<Alarm> alarms);
}
