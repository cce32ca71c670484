package rioja.cnms.component;

import java.util.concurrent.TimeUnit;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.store.Store;
import rioja.platform.BoardName;

/** What a CNMS uses of its board. */
public record Services(
    BoardName board,
    Store store,
    SiteRegistry sites,
    ChassisRecords chassis,
    RegionRecords region,
    Journal journal,
    Peers peers) {
  private static final long CATCH_UP_SECONDS = 10;

  /** Waits for this board's records to have been compared with etcd. */
  void catchUp() {
    chassis.flushed().orTimeout(CATCH_UP_SECONDS, TimeUnit.SECONDS).join();
  }
}
