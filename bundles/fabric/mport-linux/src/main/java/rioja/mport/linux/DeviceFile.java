package rioja.mport.linux;

import static rioja.mport.linux.ErrnoException.EACCES;
import static rioja.mport.linux.ErrnoException.EINVAL;
import static rioja.mport.linux.ErrnoException.EISDIR;
import static rioja.mport.linux.ErrnoException.ENODEV;
import static rioja.mport.linux.ErrnoException.ENOENT;
import static rioja.mport.linux.ErrnoException.ENOTTY;
import static rioja.mport.linux.ErrnoException.ENXIO;
import static rioja.mport.linux.ErrnoException.EPERM;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.Registers;

/** One open {@code /dev/rio_mportN}, for one thread at a time. */
final class DeviceFile implements AutoCloseable {
  private final Machine machine;
  private final Libc libc;
  private final Path path;
  private final Abi abi;
  private final int fd;

  // Made once: native memory is freed only when the garbage collector happens to run.
  private final ByteBuffer properties = Structs.allocate(Structs.PROPERTIES_BYTES);
  private final ByteBuffer request = Structs.allocate(Structs.MAINT_BYTES);
  private final ByteBuffer words = Structs.allocate(Integer.BYTES * Registers.LONGEST_BLOCK);
  private final ByteBuffer event = Structs.allocate(Structs.EVENT_BYTES);

  private DeviceFile(Machine machine, Path path, Abi abi, int fd) {
    this.machine = machine;
    this.libc = machine.libc();
    this.path = path;
    this.abi = abi;
    this.fd = fd;
  }

  /**
   * Opens a device and makes sure that it is an mport which Rioja may use.
   *
   * @throws MportUnavailableException saying what to do if it is not
   */
  static DeviceFile open(Machine machine, Path path) {
    Abi abi = Abi.of(machine.architecture()).orElseThrow(() -> unknownProcessor(machine));
    if (machine.runsRioScan()) {
      throw new MportUnavailableException(
          "the kernel's own enumerator, rio-scan, is loaded and would lock out ports behind"
              + " Rioja's back: put 'blacklist rio-scan' in /etc/modprobe.d and reboot");
    }
    DeviceFile file;
    try {
      file = new DeviceFile(machine, path, abi, machine.libc().open(path));
    } catch (ErrnoException e) {
      throw unavailable(machine, path, e);
    }
    try {
      file.checkPresent();
      return file;
    } catch (ErrnoException e) {
      file.close();
      throw unavailable(machine, path, e);
    }
  }

  IdSize idSize() {
    return properties.getInt(Structs.PROPERTIES_SYS_SIZE) == 0 ? IdSize.BITS_8 : IdSize.BITS_16;
  }

  /** Linux claims the transfer mode for all but Freescale's ports, even if built without DMA. */
  boolean hasDma() {
    return (properties.getInt(Structs.PROPERTIES_FLAGS) & Structs.FLAG_DMA) != 0
        && (properties.getInt(Structs.PROPERTIES_TRANSFER_MODE) & Structs.MODE_TRANSFER) != 0;
  }

  /** Refuses a long ID, which the adapter would cut short, and so reach another device. */
  void checkReaches(DeviceId destination) {
    if (destination.compareTo(idSize().probe()) > 0) {
      throw new FabricException("the adapter sends 8-bit IDs and cannot reach " + destination);
    }
  }

  /**
   * Only an ioctl tells that the adapter is gone: poll() stays silent, and write() does not look.
   */
  void checkPresent() throws ErrnoException {
    ioctl(Ioctl.MPORT_GET_PROPERTIES, properties);
  }

  /** Reads consecutive registers into {@code block}, or writes them from it. */
  void maintain(Ioctl kind, int id, int hops, int offset, int[] block) throws ErrnoException {
    words.asIntBuffer().put(block);
    request
        .putShort(Structs.MAINT_ID, (short) id)
        .put(Structs.MAINT_HOPS, (byte) hops)
        .putInt(Structs.MAINT_OFFSET, offset)
        .putInt(Structs.MAINT_LENGTH, Integer.BYTES * block.length)
        .putLong(Structs.MAINT_BUFFER, libc.addressOf(words));
    ioctl(kind, request);
    words.asIntBuffer().get(block);
  }

  void ring(DeviceId destination, int payload) throws ErrnoException {
    checkPresent();
    event
        .putInt(Structs.EVENT_KIND, Structs.DOORBELL)
        .putShort(Structs.EVENT_DOORBELL_ID, (short) destination.value())
        .putShort(Structs.EVENT_DOORBELL_PAYLOAD, (short) payload);
    libc.write(fd, event);
  }

  /** The header declares a pointer here, but the kernel takes the mask by value. */
  void setEventMask(int mask) throws ErrnoException {
    libc.ioctlByValue(fd, Ioctl.SET_EVENT_MASK.number(abi), mask);
  }

  /** Waits for one event. Asking for two at once would spin in the kernel until both had come. */
  Optional<MportEvent> nextEvent(Duration timeout) throws ErrnoException {
    if (!libc.poll(fd, timeout)) {
      checkPresent();
      return Optional.empty();
    }
    libc.read(fd, event);
    return switch (event.getInt(Structs.EVENT_KIND)) {
      case Structs.DOORBELL -> Optional.of(doorbell());
      case Structs.PORT_WRITE -> Optional.of(portWrite());
      default -> Optional.empty();
    };
  }

  void ioctl(Ioctl ioctl, ByteBuffer argument) throws ErrnoException {
    libc.ioctl(fd, ioctl.number(abi), argument);
  }

  /** Maps the memory of a window. The kernel takes its handle as the offset. */
  ByteBuffer map(long handle, int bytes) throws ErrnoException {
    return libc.map(fd, handle, bytes);
  }

  /** What to tell an operator about a failure that leaves this file useless. */
  MportUnavailableException unavailable(ErrnoException cause) {
    return unavailable(machine, path, cause);
  }

  @Override
  public void close() {
    libc.close(fd);
  }

  private MportEvent doorbell() {
    return new MportEvent.Doorbell(
        new DeviceId(Short.toUnsignedInt(event.getShort(Structs.EVENT_DOORBELL_ID))),
        Short.toUnsignedInt(event.getShort(Structs.EVENT_DOORBELL_PAYLOAD)));
  }

  /** Only the first four of the sixteen words mean anything. */
  private MportEvent portWrite() {
    IntUnaryOperator words = n -> event.getInt(Structs.EVENT_PORT_WRITE + Integer.BYTES * n);
    return new MportEvent.PortWrite(
        words.applyAsInt(0), words.applyAsInt(1), words.applyAsInt(2) & 0xFF, words.applyAsInt(3));
  }

  private static MportUnavailableException unknownProcessor(Machine machine) {
    return new MportUnavailableException(
        "the Linux mport driver runs on x86, ARM and PowerPC, not on " + machine.architecture());
  }

  private static MportUnavailableException unavailable(
      Machine machine, Path path, ErrnoException cause) {
    String advice =
        switch (cause.errno()) {
          case ENOENT ->
              "does not exist: load the adapter's driver and run 'modprobe rio_mport_cdev',"
                  + " or correct the setting 'device' of rioja.mport.linux";
          case EACCES, EPERM ->
              "may not be opened: give the board's user read and write access, for example by the"
                  + " udev rule KERNEL==\"rio_mport*\", GROUP=\"rioja\", MODE=\"0660\"";
          case ENODEV, ENXIO ->
              "has lost its adapter: check the card and its driver (see dmesg);"
                  + " Rioja carries on once it is back";
          case ENOTTY, EINVAL, EISDIR -> notAnMport(machine, cause);
          default -> "cannot be used: " + cause.getMessage();
        };
    return new MportUnavailableException(path + " " + advice);
  }

  /** A 64-bit kernel answers a 32-bit process's ioctls as if the file were of another kind. */
  private static String notAnMport(Machine machine, ErrnoException cause) {
    return machine.jvmBits() == 32 && cause.errno() == ENOTTY
        ? "refuses this 32-bit JVM: on a 64-bit kernel, run the board on a 64-bit JVM;"
            + " otherwise the file is not a RapidIO mport"
        : "is not a RapidIO mport: set 'device' of rioja.mport.linux to one of /dev/rio_mport*";
  }
}
