package rioja.cluster.peer;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.BoardName;

/** Carries calls to boards of other regions, whose addresses this region's etcd does not have. */
@ProviderType
public interface DistantPeers {
  /** Where other regions can call a board of this one. */
  Optional<BoardAddress> addressOf(BoardName board);

  /** As {@link Peers#call}. The board must prove its name under a CA that this one trusts. */
  <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardAddress board, Method<Q, A> method, Q request, Duration deadline);
}
