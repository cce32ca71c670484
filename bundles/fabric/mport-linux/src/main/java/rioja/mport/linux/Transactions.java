package rioja.mport.linux;

import static rioja.mport.linux.ErrnoException.EFAULT;
import static rioja.mport.linux.ErrnoException.EIO;
import static rioja.mport.linux.ErrnoException.ENODEV;
import static rioja.mport.linux.ErrnoException.ETIMEDOUT;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.RegisterMap;

/**
 * Sends requests through a file that is opened whenever it is needed. Callers take turns in the
 * order in which they came, so a manager's run of timeouts cannot keep a heartbeat waiting.
 */
final class Transactions implements AutoCloseable {
  /** 12 to 23 ms, by the adapter's clock: 1/256 of the 3 to 6 s that a reset leaves. */
  private static final int RESPONSE_TIMEOUT = 0x00FF_FF00;

  private static final int REGISTER_SPACE = 0x100_0000;

  private final Supplier<DeviceFile> opener;
  private final Lock turn = new ReentrantLock(true);
  private @Nullable DeviceFile file;
  private boolean closed;

  Transactions(Supplier<DeviceFile> opener) {
    this.opener = opener;
  }

  IdSize idSize() {
    turn.lock();
    try {
      return file().idSize();
    } finally {
      turn.unlock();
    }
  }

  int local(Ioctl kind, int offset, int value) {
    checkOffset(offset);
    turn.lock();
    try {
      DeviceFile open = file();
      try {
        int[] block = {value};
        open.maintain(kind, 0, 0, offset, block);
        return block[0];
      } catch (ErrnoException e) {
        throw failure(open, "the adapter's register 0x%X".formatted(offset), e);
      }
    } finally {
      turn.unlock();
    }
  }

  void remote(Ioctl kind, DeviceId destination, int hops, int offset, int... block) {
    checkOffset(offset);
    turn.lock();
    try {
      DeviceFile open = fileFor(destination);
      try {
        open.maintain(kind, destination.value(), hops, offset, block);
      } catch (ErrnoException e) {
        // A Tsi721 says EIO and a Freescale port EFAULT.
        if (e.isAnyOf(EIO, EFAULT, ETIMEDOUT)) {
          throw new NoResponseException(destination, hops, offset);
        }
        throw failure(open, "register 0x%X of %s".formatted(offset, destination), e);
      }
    } finally {
      turn.unlock();
    }
  }

  void ring(DeviceId destination, int payload) {
    turn.lock();
    try {
      DeviceFile open = fileFor(destination);
      try {
        open.ring(destination, payload);
      } catch (ErrnoException e) {
        if (!e.isAnyOf(EIO, ETIMEDOUT)) {
          throw failure(open, "the doorbell of " + destination, e);
        }
      }
    } finally {
      turn.unlock();
    }
  }

  /** The adapter's own registers. */
  Registers local() {
    return new Registers() {
      @Override
      public int read(int offset) {
        return local(Ioctl.MPORT_MAINT_READ_LOCAL, offset, 0);
      }

      @Override
      public void write(int offset, int value) {
        local(Ioctl.MPORT_MAINT_WRITE_LOCAL, offset, value);
      }
    };
  }

  @Override
  public void close() {
    turn.lock();
    try {
      closed = true;
      dropFile();
    } finally {
      turn.unlock();
    }
  }

  private DeviceFile fileFor(DeviceId destination) {
    DeviceFile open = file();
    open.checkReaches(destination);
    return open;
  }

  private DeviceFile file() {
    if (closed) {
      throw new MportUnavailableException("the Linux mport driver has been stopped");
    }
    if (file != null) {
      return file;
    }
    DeviceFile opened = opener.get();
    file = opened;
    try {
      shortenResponseTimeout();
    } catch (FabricException e) {
      dropFile();
      throw e;
    }
    return opened;
  }

  /** A Tsi721 waits for each response with the processor's interrupts off. */
  private void shortenResponseTimeout() {
    Registers adapter = local();
    int timeout = RegisterMap.read(adapter).responseTimeout();
    if (Integer.compareUnsigned(adapter.read(timeout), RESPONSE_TIMEOUT) > 0) {
      adapter.write(timeout, RESPONSE_TIMEOUT);
    }
  }

  private FabricException failure(DeviceFile open, String target, ErrnoException cause) {
    if (cause.errno() != ENODEV) {
      return new FabricException(
          "the kernel refused access to " + target + ": " + cause.getMessage());
    }
    dropFile();
    return open.unavailable(cause);
  }

  private void dropFile() {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private static void checkOffset(int offset) {
    if (offset < 0 || offset >= REGISTER_SPACE || offset % Integer.BYTES != 0) {
      throw new IllegalArgumentException("0x%X is not the offset of a register".formatted(offset));
    }
  }
}
