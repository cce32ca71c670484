package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import rioja.cluster.store.Store;
import rioja.grid.agent.Checkpoint;

/** A stored checkpoint. */
public record Saved(int version, Cargo content) {
  public Saved {
    requireNonNull(content);
  }

  public Optional<Checkpoint> load(Store store) {
    return content.load(store).map(bytes -> new Checkpoint(version, bytes));
  }
}
