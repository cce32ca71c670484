package rioja.networks;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkState;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.fabric.network.NetworkName;

/** What the boards of one region ask of each other about networks. */
public final class Calls {
  /** Of the board that builds the network. */
  public static final Method<Order, NetworkState> ORDER =
      new Method<>("network.order/1", Order.class, NetworkState.class);

  /** Of a primary: answers once its switches hold these books, or later ones. */
  public static final Method<Serials, Nothing> INSTALL =
      new Method<>("network.install/1", Serials.class, Nothing.class);

  public static final Method<Query, Listing> LIST =
      new Method<>("network.list/1", Query.class, Listing.class);
  public static final Method<Nothing, Capacity> CAPACITY =
      new Method<>("network.capacity/1", Nothing.class, Capacity.class);
  public static final Method<Nothing, Nothing> SETTLE =
      new Method<>("network.settle/1", Nothing.class, Nothing.class);

  /** The serial numbers of a chassis's book and of the region's seals. */
  public record Serials(long book, long seals) {}

  /** One network with its links, or with no name all of them without. */
  public record Query(@Nullable NetworkName name) {}

  /** The answer to a query. */
  public record Listing(List<NetworkState> networks) {}

  /** The links of a region. */
  public record Capacity(List<LinkCapacity> links) {}

  private Calls() {}
}
