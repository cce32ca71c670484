package rioja.agency.component;

import java.util.List;
import rioja.cluster.store.Guard;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.cluster.upgrade.Drainable;
import rioja.grid.core.Keys;
import rioja.platform.BoardName;

/**
 * Drains this agency for an upgrade. It writes the key that an operator's drain does, with a value
 * of its own: so it never replaces the operator's, and never removes one that has replaced it.
 */
final class Shutter implements Drainable {
  private record Drained(BoardName board, String cause) {}

  private final Store store;
  private final BoardName board;
  private final String key;
  private final String value;

  /** At first it may have been closed by the code that an upgrade has replaced. */
  private boolean maybeClosed = true;

  Shutter(Store store, BoardName board) {
    this.store = store;
    this.board = board;
    key = Keys.DRAINED + board;
    value = new RecordFormat().write(new Drained(board, "upgrade"));
  }

  @Override
  public synchronized boolean drain() {
    maybeClosed = true;
    store.commit(new Transaction(List.of(Guard.absent(key)), List.of(new Write.Put(key, value))));
    return store.keys(Keys.work(board)).isEmpty();
  }

  @Override
  public synchronized void resume() {
    if (maybeClosed) {
      store.commit(
          new Transaction(List.of(new Guard.Holds(key, value)), List.of(new Write.Delete(key))));
      maybeClosed = false;
    }
  }
}
