package rioja.cluster.network;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.platform.RefusedException;

/**
 * The logical networks that this region has a part in. Any board serves them, and passes a change
 * to the one that builds it. The futures fail with a {@link RefusedException}: for bad input, as a
 * conflict if the fabric cannot carry the network, or as unavailable.
 *
 * <p>A change completes once the switches hold it. It is made whole or not at all. If it was stored
 * but not confirmed, the error says so, and it takes effect by itself.
 */
@ProviderType
public interface Networks {
  /** The most networks in one region. */
  int MOST_NETWORKS = NetworkSpec.MOST_NETWORKS;

  CompletableFuture<NetworkState> create(NetworkSpec spec, boolean dryRun);

  CompletableFuture<NetworkState> update(NetworkName name, NetworkChange change, boolean dryRun);

  /** Answers with the network as it was. */
  CompletableFuture<NetworkState> delete(NetworkName name, boolean dryRun);

  /** By name, and without their links. */
  CompletableFuture<List<NetworkState>> list();

  CompletableFuture<NetworkState> show(NetworkName name);

  /** Each direction of each link that carries data from a device of this region. */
  CompletableFuture<List<LinkCapacity>> capacity();

  /**
   * Completes once the site's networks have been tried, the broken ones have been rerouted, and the
   * switches hold the result.
   */
  CompletableFuture<Void> settle();
}
