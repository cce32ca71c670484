package rioja.agency;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.grid.core.Keys;
import rioja.grid.core.Presence;
import rioja.platform.BoardName;

/** Tells the manager that this agency is there, and what it has. */
public final class Signboard {
  private record Shown(Presence presence, LeaseId lease) {}

  private final Store store;
  private final RecordFormat format;
  private @Nullable Shown shown;

  public Signboard(Store store, RecordFormat format) {
    this.store = store;
    this.format = format;
  }

  /** The roster outlasts the lease, so that a job can wait for an agency that is away. */
  public void show(Presence presence, LeaseId lease) {
    Shown next = new Shown(presence, lease);
    if (!next.equals(shown)) {
      String text = format.write(presence);
      List<Write> writes =
          List.of(
              new Write.Put(Keys.PRESENT + presence.board(), text, lease),
              new Write.Put(Keys.ROSTER + presence.board(), text));
      shown = store.commit(new Transaction(List.of(), writes)) ? next : null;
    }
  }

  /** So that nobody waits for the lease. */
  public void takeDown(BoardName board) {
    store.commit(new Transaction(List.of(), List.of(new Write.Delete(Keys.PRESENT + board))));
    shown = null;
  }
}
