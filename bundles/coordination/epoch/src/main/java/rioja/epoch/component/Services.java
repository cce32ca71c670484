package rioja.epoch.component;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsRole;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.RingBuilder;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;

/**
 * What the epoch service uses of its board. Any thread may ask the suppliers, which never wait.
 *
 * @param instances the region's boards that may become its CNMS
 */
public record Services(
    BoardName board,
    CnmsRole role,
    CnmsDirectory instances,
    DistantPeers peers,
    VoteShelf shelf,
    Supplier<List<MutexProvider>> providers,
    Supplier<Optional<RingBuilder>> ringBuilder,
    Herald herald,
    Supplier<Optional<Site>> site) {
  /** For a region that manages no chassis. */
  public Services(
      BoardName board,
      CnmsRole role,
      CnmsDirectory instances,
      DistantPeers peers,
      VoteShelf shelf,
      Supplier<List<MutexProvider>> providers,
      Supplier<Optional<RingBuilder>> ringBuilder,
      Herald herald) {
    this(board, role, instances, peers, shelf, providers, ringBuilder, herald, Optional::empty);
  }
}
