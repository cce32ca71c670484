package rioja.mport.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.mport.linux.ErrnoException.EAGAIN;
import static rioja.mport.linux.ErrnoException.EBUSY;
import static rioja.mport.linux.ErrnoException.EINVAL;
import static rioja.mport.linux.ErrnoException.ENODEV;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.MportEvent;

/** rio_mport_cdev on x86-64, traps included. Its numbers are its own, not the driver's. */
final class FakeKernel implements Libc {
  static final int RESPONSE_TIMEOUT = 0x124;

  record Address(int id, int hops, int offset) {}

  private static final class OpenFile {
    final Queue<ByteBuffer> events = new ArrayDeque<>();
    int mask;
    boolean portWriteFilter;
    boolean doorbellFilter;
    boolean orphaned;
  }

  final Map<Integer, Integer> local =
      new ConcurrentHashMap<>(Map.of(0x0C, 0x100, 0x100, 0x02, RESPONSE_TIMEOUT, 0xFFFF_FF00));
  final Map<Address, Integer> remote = new ConcurrentHashMap<>();
  final List<MportEvent.Doorbell> rung = new CopyOnWriteArrayList<>();
  final Queue<Integer> readErrors = new ConcurrentLinkedQueue<>();
  volatile Runnable duringRemoteAccess = () -> {};
  volatile int sysSize;
  volatile int openError;
  volatile int ioctlError;
  volatile int noAnswer = ErrnoException.EIO;
  volatile int portWriteHooks;
  volatile boolean doorbellsClaimed;

  private final Map<Integer, OpenFile> files = new HashMap<>();
  private final List<ByteBuffer> memory = new ArrayList<>();
  private int nextFd = 3;

  synchronized int openFiles() {
    return files.size();
  }

  synchronized void unplug() {
    files.values().forEach(file -> file.orphaned = true);
    openError = ErrnoException.ENOENT;
    portWriteHooks = 0;
    doorbellsClaimed = false;
  }

  synchronized void portWrite(int... words) {
    ByteBuffer event = garbage().putInt(0, 2);
    IntStream.range(0, words.length).forEach(n -> event.putInt(4 + 4 * n, words[n]));
    for (int hook = 0; hook < portWriteHooks; hook++) {
      queue(event, file -> file.portWriteFilter);
    }
  }

  synchronized void doorbell(int source, int payload) {
    ByteBuffer event = garbage().putInt(0, 1).putShort(4, (short) source);
    queue(event.putShort(6, (short) payload), file -> file.doorbellFilter);
  }

  @Override
  public synchronized int open(Path file) throws ErrnoException {
    failIf(openError != 0, openError);
    files.put(nextFd, new OpenFile());
    return nextFd++;
  }

  @Override
  public synchronized void close(int fd) {
    assertThat(files.remove(fd)).as("an open file").isNotNull();
  }

  @Override
  public synchronized void ioctl(int fd, int request, ByteBuffer argument) throws ErrnoException {
    OpenFile file = live(fd);
    switch (request) {
      case 0x80306D04 -> argument.putInt(8, sysSize);
      case 0x80186D05 -> word(argument).putInt(0, local.getOrDefault(argument.getInt(8), 0));
      case 0x40186D06 -> local.put(argument.getInt(8), word(argument).getInt(0));
      case 0x80186D07 -> readRemote(argument);
      case 0x40186D08 -> remote.put(answering(argument, 0), word(argument).getInt(0));
      case 0x40086D09 -> {
        failIf(doorbellsClaimed, EBUSY);
        doorbellsClaimed = true;
        file.doorbellFilter = argument.getLong(0) == 0x0000_FFFF_0000_FFFFL;
      }
      case 0x40086D0A -> {
        failIf(!file.doorbellFilter, EINVAL);
        doorbellsClaimed = false;
      }
      case 0x40106D0B -> {
        portWriteHooks++;
        file.portWriteFilter = argument.getLong(0) == 0;
      }
      case 0x40106D0C -> portWriteHooks--;
      default -> failIf(true, EINVAL);
    }
  }

  @Override
  public synchronized void ioctlByValue(int fd, int request, int argument) throws ErrnoException {
    failIf(request != 0x40046D0D, EINVAL);
    live(fd).mask = argument;
  }

  @Override
  public synchronized boolean poll(int fd, Duration timeout) {
    if (files.get(fd).events.isEmpty()) {
      try {
        wait(5);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    return !files.get(fd).events.isEmpty();
  }

  @Override
  public synchronized void read(int fd, ByteBuffer into) throws ErrnoException {
    assertThat(into.capacity()).as("any other count fails or hangs the kernel").isEqualTo(72);
    if (!readErrors.isEmpty()) {
      failIf(true, readErrors.remove());
    }
    failIf(files.get(fd).events.isEmpty(), EAGAIN);
    into.put(0, files.get(fd).events.remove(), 0, 72);
  }

  @Override
  public synchronized void write(int fd, ByteBuffer from) throws ErrnoException {
    assertThat(files.get(fd).orphaned).as("the kernel would use a freed mport").isFalse();
    failIf(from.capacity() != 72 || from.getInt(0) != 1, EINVAL);
    rung.add(new MportEvent.Doorbell(new DeviceId(from.getChar(4)), from.getChar(6)));
  }

  /** Its adapter has no DMA; {@link DmaTest} has one that does. */
  @Override
  public ByteBuffer map(int fd, long offset, int bytes) {
    throw new AssertionError("an adapter without DMA has nothing to map");
  }

  @Override
  public ByteBuffer mapAnonymous(int bytes) {
    throw new AssertionError("an adapter without DMA needs no pages");
  }

  @Override
  public void unmap(ByteBuffer mapped) {
    throw new AssertionError("nothing was mapped");
  }

  @Override
  public synchronized long addressOf(ByteBuffer buffer) {
    memory.add(buffer);
    return memory.size() - 1;
  }

  private void queue(ByteBuffer event, Predicate<OpenFile> filter) {
    files.values().stream()
        .filter(file -> !file.orphaned && filter.test(file) && (file.mask & event.getInt(0)) != 0)
        .forEach(file -> file.events.add(event));
    notifyAll();
  }

  private OpenFile live(int fd) throws ErrnoException {
    failIf(files.get(fd).orphaned, ENODEV);
    failIf(ioctlError != 0, ioctlError);
    return files.get(fd);
  }

  private ByteBuffer word(ByteBuffer request) throws ErrnoException {
    failIf(request.getInt(12) != 4, EINVAL);
    return memory.get((int) request.getLong(16));
  }

  private void readRemote(ByteBuffer request) throws ErrnoException {
    for (int at = 0; at < request.getInt(12); at += 4) {
      memory.get((int) request.getLong(16)).putInt(at, remote.get(answering(request, at)));
    }
  }

  private Address answering(ByteBuffer request, int at) throws ErrnoException {
    duringRemoteAccess.run();
    Address address =
        new Address(request.getChar(0), request.get(2) & 0xFF, request.getInt(8) + at);
    failIf(!remote.containsKey(address), noAnswer);
    return address;
  }

  private static ByteBuffer garbage() {
    byte[] bytes = new byte[72];
    Arrays.fill(bytes, (byte) 0xA5);
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  private static void failIf(boolean failed, int errno) throws ErrnoException {
    if (failed) {
      throw new ErrnoException(errno, "errno " + errno);
    }
  }
}
