package rioja.mport.linux;

import static rioja.mport.linux.ErrnoException.EAGAIN;
import static rioja.mport.linux.ErrnoException.EBUSY;
import static rioja.mport.linux.ErrnoException.EINTR;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.fabric.mport.MportEvent;

/** Every port-write and doorbell of an adapter, through a file of their own. */
final class EventFeed implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EventFeed.class);
  private static final short ALL_ONES = -1;

  private final DeviceFile file;

  /** A mask and bounds of 0 pass every tag. */
  private final ByteBuffer portWrites = Structs.allocate(Structs.PORT_WRITE_FILTER_BYTES);

  private final ByteBuffer doorbells =
      Structs.allocate(Structs.DOORBELL_FILTER_BYTES)
          .putShort(Structs.DOORBELL_FILTER_ID, ALL_ONES)
          .putShort(Structs.DOORBELL_FILTER_HIGH, ALL_ONES);

  /** Takes over the file. Events need both the mask and a filter. */
  EventFeed(DeviceFile file) {
    this.file = file;
    try {
      file.setEventMask(Structs.DOORBELL | Structs.PORT_WRITE);
      file.ioctl(Ioctl.ENABLE_PORTWRITE_RANGE, portWrites);
      claimDoorbells();
    } catch (ErrnoException e) {
      close();
      throw file.unavailable(e);
    }
  }

  /**
   * Waits for an event.
   *
   * @throws MportUnavailableException if no more will come
   */
  Optional<MportEvent> next(Duration timeout) {
    try {
      return file.nextEvent(timeout);
    } catch (ErrnoException e) {
      if (e.isAnyOf(EINTR, EAGAIN)) {
        return Optional.empty();
      }
      throw file.unavailable(e);
    }
  }

  /**
   * Closing the file alone would leave both hooks in the kernel: the next user would get each
   * port-write twice, and no doorbells.
   */
  @Override
  public void close() {
    remove(Ioctl.DISABLE_DOORBELL_RANGE, doorbells);
    remove(Ioctl.DISABLE_PORTWRITE_RANGE, portWrites);
    file.close();
  }

  private void claimDoorbells() throws ErrnoException {
    try {
      file.ioctl(Ioctl.ENABLE_DOORBELL_RANGE, doorbells);
    } catch (ErrnoException e) {
      if (e.errno() != EBUSY) {
        throw e;
      }
      LOG.warn(
          "No doorbells will arrive, because the kernel holds them for another program or for one"
              + " that was killed. Stop that program and restart Rioja, or else reboot the board.");
    }
  }

  private void remove(Ioctl disable, ByteBuffer filter) {
    try {
      file.ioctl(disable, filter);
    } catch (ErrnoException e) {
      LOG.debug("{}: the filter was never set, or the adapter is gone", disable, e);
    }
  }
}
