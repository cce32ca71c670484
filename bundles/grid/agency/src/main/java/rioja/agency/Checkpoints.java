package rioja.agency;

import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Store;
import rioja.grid.agent.Checkpoint;
import rioja.grid.core.Saved;
import rioja.platform.RefusedException;

/** Loads each checkpoint when it is asked for, since all of a job's may not fit into the heap. */
final class Checkpoints extends AbstractList<Checkpoint> {
  private final List<Saved> saved;
  private final Store store;
  private volatile @Nullable RefusedException failure;

  Checkpoints(List<Saved> saved, Store store) {
    this.saved = saved;
    this.store = store;
  }

  @Override
  public Checkpoint get(int index) {
    try {
      return saved
          .get(index)
          .load(store)
          .orElseThrow(
              () ->
                  new RefusedException(
                      RefusedException.Reason.UNAVAILABLE,
                      "a checkpoint has just been replaced; try again"));
    } catch (RefusedException refusal) {
      failure = refusal;
      throw refusal;
    }
  }

  @Override
  public int size() {
    return saved.size();
  }

  /** Throws whatever a load threw, since the agent may have caught it and left that part out. */
  void requireAllLoaded() {
    RefusedException refusal = failure;
    if (refusal != null) {
      throw refusal;
    }
  }
}
