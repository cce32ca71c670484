package rioja.gridmanager;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.peer.Method;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Store;
import rioja.coordination.federation.FederationId;
import rioja.fabric.DeviceName;
import rioja.grid.jobs.AgentInfo;
import rioja.platform.BoardName;

/** All that a {@link Dispatcher} needs of its board. It must be stepped when a future completes. */
public interface Surroundings {
  Store store();

  /** A monotonic clock. */
  long nowMillis();

  /** Milliseconds since 1970. */
  long time();

  /** Refuses a jar that the site has not signed. */
  AgentInfo verify(byte[] jar);

  /** The switches between an endpoint and each that the fabric joins to it. Never waits. */
  Optional<Map<DeviceName, Integer>> hopsFrom(DeviceName endpoint);

  boolean siteHas(DeviceName endpoint);

  /** The other regions of the federation that are heard. Never waits. */
  List<RegionName> neighbours();

  Optional<FederationId> federation();

  <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline);

  /** Asks a region's active CNMS. */
  <Q extends Record, A extends Record> CompletableFuture<A> call(
      RegionName region, Method<Q, A> method, Q request, Duration deadline);

  void record(String kind, String subject, String message);
}
