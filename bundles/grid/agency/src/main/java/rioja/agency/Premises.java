package rioja.agency;

import java.util.function.LongSupplier;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.grid.agent.Host;
import rioja.platform.BoardName;

/**
 * What a part needs of its board.
 *
 * @param checkpointMillis the most work that a failure of the board can lose
 */
public record Premises(
    BoardName board,
    Host host,
    Store store,
    RecordFormat format,
    Library library,
    LongSupplier clock,
    long checkpointMillis) {}
