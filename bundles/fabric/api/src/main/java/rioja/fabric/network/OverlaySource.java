package rioja.fabric.network;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.Subscription;

/** Tells this board's manager what the logical networks need of its chassis. */
@ProviderType
public interface OverlaySource {
  /** Empty for a moment after a start. It is the same object while nothing changes. Never waits. */
  Optional<Overlay> overlay();

  /** Runs {@code listener} after each change. It must only hand work on. */
  Subscription onChange(Runnable listener);
}
