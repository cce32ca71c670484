package rioja.cnms.component;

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
    Peers peers) {}
