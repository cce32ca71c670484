package rioja.fabric.mport;

import java.util.Optional;
import java.util.function.Consumer;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.platform.Subscription;

/**
 * A master port. Any thread may call it; transactions take turns.
 *
 * <p>A driver offers this service even while its adapter is absent or forbidden. Calls then throw
 * {@link MportUnavailableException}, and work again once the adapter is back.
 */
public interface Mport {
  /** The ID size of the packets that this adapter sends. It cannot be changed. */
  IdSize idSize();

  /** The adapter's own registers. */
  Registers local();

  /**
   * The registers of the device that a request reaches by following the routes to {@code
   * destination}: the switch after {@code hops} others, or the first endpoint on the way.
   */
  Registers remote(DeviceId destination, int hops);

  /** Sends a doorbell with a 16-bit payload. Returning does not prove that it arrived. */
  void ring(DeviceId destination, int payload);

  /**
   * Delivers events on the driver's thread, so the listener must only hand them on. Events may be
   * lost, repeated or late. The subscription outlasts an absence of the adapter.
   */
  Subscription listen(Consumer<MportEvent> listener);

  /** The adapter's way of moving data, or nothing if it has no DMA. */
  default Optional<DirectIo> directIo() {
    return Optional.empty();
  }
}
