package rioja.mport.linux;

import static rioja.mport.linux.ErrnoException.EBUSY;
import static rioja.mport.linux.ErrnoException.EINTR;
import static rioja.mport.linux.ErrnoException.EIO;
import static rioja.mport.linux.ErrnoException.ENODEV;
import static rioja.mport.linux.ErrnoException.ETIMEDOUT;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.InboundWindow;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.TransferTime;

/**
 * Windows and transfers. They share no file and no lock with maintenance, because the kernel waits
 * 3 s for a transfer that fails.
 */
final class Dma implements DirectIo, AutoCloseable {
  private final Libc libc;
  private final Supplier<DeviceFile> opener;
  private final List<MappedWindow> windows = new ArrayList<>();
  private final ByteBuffer transaction = Structs.allocate(Structs.TRANSACTION_BYTES);
  private final ByteBuffer transfer = Structs.allocate(Structs.TRANSFER_BYTES);

  /** Stays open between transfers, as the kernel sets up a DMA channel for each file. */
  private @Nullable DeviceFile file;

  private volatile boolean closed;

  Dma(Libc libc, Supplier<DeviceFile> opener) {
    this.libc = libc;
    this.opener = opener;
  }

  /** Whether the adapter that is there now has DMA. */
  boolean exists() {
    try (DeviceFile probe = open()) {
      return probe.hasDma();
    }
  }

  @Override
  public synchronized InboundWindow openWindow(int bytes) {
    DirectIo.checkSize(bytes);
    windows.removeIf(MappedWindow::isClosed);
    MappedWindow window = new MappedWindow(libc, open(), bytes);
    windows.add(window);
    return window;
  }

  @Override
  public synchronized TransferTime write(DeviceId destination, long address, ByteBuffer data) {
    DirectIo.checkSize(data.remaining());
    if (file == null) {
      file = open();
    }
    DeviceFile open = file;
    open.checkReaches(destination);
    try {
      // Pages of their own: after a timeout the adapter may still read them, and the kernel keeps
      // them for that long even though they are unmapped.
      ByteBuffer pages = libc.mapAnonymous(data.remaining());
      try {
        describe(destination, address, pages.put(data.duplicate()));
        long start = System.nanoTime();
        open.ioctl(Ioctl.TRANSFER, transaction);
        return new TransferTime(System.nanoTime() - start, false);
      } finally {
        libc.unmap(pages);
      }
    } catch (ErrnoException e) {
      throw failure(open, destination, e);
    }
  }

  /** Waits for the transfer under way. */
  @Override
  public synchronized void close() {
    closed = true;
    windows.forEach(MappedWindow::close);
    dropFile();
  }

  private void describe(DeviceId destination, long address, ByteBuffer pages) {
    transfer
        .putLong(Structs.TRANSFER_ADDRESS, address)
        .putLong(Structs.TRANSFER_BUFFER, libc.addressOf(pages))
        .putLong(Structs.TRANSFER_LENGTH, pages.capacity())
        .putShort(Structs.TRANSFER_ID, (short) destination.value())
        .putShort(Structs.TRANSFER_METHOD, Structs.LAST_PACKET_ACKNOWLEDGED);
    transaction
        .putLong(Structs.TRANSACTION_BLOCK, libc.addressOf(transfer))
        .putInt(Structs.TRANSACTION_COUNT, 1)
        .putInt(Structs.TRANSACTION_MODE, Structs.MODE_TRANSFER)
        .putShort(Structs.TRANSACTION_SYNC, Structs.SYNCHRONOUS)
        .putShort(Structs.TRANSACTION_DIRECTION, Structs.DIRECTION_WRITE);
  }

  private FabricException failure(DeviceFile open, DeviceId destination, ErrnoException cause) {
    return switch (cause.errno()) {
      // A Tsi721 reports a transfer that failed as one that timed out.
      case ETIMEDOUT, EIO -> new FabricException(destination + " did not acknowledge the transfer");
      case EINTR -> new FabricException("a signal broke off the wait for the transfer");
      case EBUSY -> new FabricException("the adapter's DMA queue is full");
      case ENODEV -> noChannel(open);
      default -> new FabricException("the kernel refused the transfer: " + cause.getMessage());
    };
  }

  /** The kernel has one errno for an adapter that is gone and for one without a channel. */
  private FabricException noChannel(DeviceFile open) {
    try {
      open.checkPresent();
      return new FabricException("the adapter has no DMA channel free");
    } catch (ErrnoException gone) {
      dropFile();
      return open.unavailable(gone);
    }
  }

  private DeviceFile open() {
    if (closed) {
      throw new MportUnavailableException("the Linux mport driver has been stopped");
    }
    return opener.get();
  }

  private void dropFile() {
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
