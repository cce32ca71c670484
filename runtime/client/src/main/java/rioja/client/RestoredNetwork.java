package rioja.client;

import org.jspecify.annotations.Nullable;
import rioja.fabric.network.NetworkName;

/**
 * What became of one network of a backup.
 *
 * @param trouble why it failed, or null
 */
public record RestoredNetwork(NetworkName name, Outcome outcome, @Nullable String trouble) {
  /** A network that exists is never changed. */
  public enum Outcome {
    CREATED,
    PRESENT,
    /** One of that name exists, with other values. */
    DIFFERENT,
    FAILED
  }
}
