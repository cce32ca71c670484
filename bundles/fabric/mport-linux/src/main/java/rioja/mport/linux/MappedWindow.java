package rioja.mport.linux;

import static rioja.mport.linux.ErrnoException.EBUSY;
import static rioja.mport.linux.ErrnoException.ENODEV;
import static rioja.mport.linux.ErrnoException.ENOMEM;
import static rioja.mport.linux.ErrnoException.EPROTONOSUPPORT;

import java.nio.ByteBuffer;
import java.util.Objects;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.InboundWindow;

/**
 * An inbound window with a file of its own. The kernel frees it once that file is closed and its
 * memory unmapped, so a failure half way and the death of the process leave nothing behind.
 */
final class MappedWindow implements InboundWindow {
  /** The largest page on any supported processor: mmap refuses a window of less than a page. */
  private static final int LEAST_BYTES = 64 * 1024;

  private final Libc libc;
  private final DeviceFile file;
  private final long address;
  private final ByteBuffer memory;
  private final int bytes;
  private boolean closed;

  /** Takes over the file. */
  MappedWindow(Libc libc, DeviceFile file, int bytes) {
    this.libc = libc;
    this.file = file;
    this.bytes = bytes;
    // Adapters decode windows whose size is a power of two.
    int size = Math.max(LEAST_BYTES, Integer.highestOneBit(2 * bytes - 1));
    ByteBuffer request =
        Structs.allocate(Structs.MAP_BYTES)
            .putLong(Structs.MAP_ADDRESS, Structs.ANY_ADDRESS)
            .putLong(Structs.MAP_LENGTH, size);
    try {
      file.ioctl(Ioctl.MAP_INBOUND, request);
      address = request.getLong(Structs.MAP_ADDRESS);
      memory = file.map(request.getLong(Structs.MAP_HANDLE), size);
    } catch (ErrnoException e) {
      file.close();
      throw failure(file, size, e);
    }
  }

  @Override
  public long address() {
    return address;
  }

  @Override
  public synchronized byte[] read(int offset, int length) {
    DirectIo.checkSize(length);
    Objects.checkFromIndexSize(offset, length, bytes);
    if (closed) {
      throw new FabricException("the window at 0x%X is closed".formatted(address));
    }
    byte[] copy = new byte[length];
    memory.get(offset, copy);
    return copy;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      libc.unmap(memory);
      file.close();
    }
  }

  private static FabricException failure(DeviceFile file, int size, ErrnoException cause) {
    return switch (cause.errno()) {
      case ENODEV -> file.unavailable(cause);
      case EPROTONOSUPPORT -> new FabricException("the adapter has no inbound windows");
      case EBUSY -> new FabricException("all of the adapter's inbound windows are in use");
      case ENOMEM ->
          new FabricException(
              "the kernel has no %d KiB of contiguous memory for a window: ask for less, or reserve some with its parameter cma="
                  .formatted(size / 1024));
      default -> new FabricException("the kernel refused a window: " + cause.getMessage());
    };
  }
}
