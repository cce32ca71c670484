package rioja.fabric.mport;

import java.nio.ByteBuffer;
import rioja.fabric.DeviceId;

/**
 * Writes into other endpoints' memory, and lets them write into this one's. Any thread may call it.
 * Transfers take turns with each other, but never with maintenance or doorbells.
 */
public interface DirectIo {
  /** The most in one window or transfer. Linux finds no more contiguous memory unless told to. */
  int MAX_BYTES = 4 * 1024 * 1024;

  /**
   * Opens zeroed memory to every endpoint that has a route to this one.
   *
   * @throws FabricException if the adapter has no window or no memory left
   */
  InboundWindow openWindow(int bytes);

  /**
   * Writes to an address of another endpoint, and waits until the last packet is acknowledged. The
   * others are not, so only the receiver can tell whether all of them arrived.
   *
   * @param data its remaining bytes are sent, and its position stays as it is
   * @throws FabricException if no acknowledgement came; any part of the data may have arrived
   */
  TransferTime write(DeviceId destination, long address, ByteBuffer data);

  /** Refuses a size that no window or transfer can have. */
  static void checkSize(int bytes) {
    if (bytes < 1 || bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "a window or a transfer has 1 to %d bytes, not %d".formatted(MAX_BYTES, bytes));
    }
  }
}
