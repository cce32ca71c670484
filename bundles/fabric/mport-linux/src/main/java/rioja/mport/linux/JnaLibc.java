package rioja.mport.linux;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real system calls. */
final class JnaLibc implements Libc {
  private static final int O_RDWR = 0x2;
  private static final int O_NONBLOCK = 0x800;
  private static final int O_CLOEXEC = 0x8_0000;
  private static final short POLLIN = 0x1;
  private static final int PROT_READ_WRITE = 0x3;
  private static final int MAP_SHARED = 0x1;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;

  /** What is variadic in C is variadic here, because PowerPC calls such functions differently. */
  interface C extends Library {
    int open(String path, int flags, Object... mode) throws LastErrorException;

    int close(int fd);

    int ioctl(int fd, NativeLong request, Object... argument) throws LastErrorException;

    int poll(ByteBuffer fds, NativeLong count, int millis) throws LastErrorException;

    NativeLong read(int fd, ByteBuffer into, NativeLong count) throws LastErrorException;

    NativeLong write(int fd, ByteBuffer from, NativeLong count) throws LastErrorException;

    /** Unlike mmap, it takes a 64-bit offset on every processor. */
    Pointer mmap64(
        @Nullable Pointer at, NativeLong bytes, int protection, int flags, int fd, long offset)
        throws LastErrorException;

    int munmap(Pointer at, NativeLong bytes);
  }

  private final C c;

  JnaLibc() {
    this(Platform.C_LIBRARY_NAME);
  }

  JnaLibc(String library) {
    c = Native.load(library, C.class);
  }

  @Override
  public int open(Path file) throws ErrnoException {
    return call(() -> c.open(file.toString(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  }

  @Override
  public void close(int fd) {
    c.close(fd);
  }

  @Override
  public void ioctl(int fd, int request, ByteBuffer argument) throws ErrnoException {
    call(() -> c.ioctl(fd, unsigned(request), Native.getDirectBufferPointer(argument)));
  }

  @Override
  public void ioctlByValue(int fd, int request, int argument) throws ErrnoException {
    call(() -> c.ioctl(fd, unsigned(request), unsigned(argument)));
  }

  @Override
  public boolean poll(int fd, Duration timeout) throws ErrnoException {
    ByteBuffer pollFd = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder());
    pollFd.putInt(0, fd).putShort(4, POLLIN);
    return call(() -> c.poll(pollFd, unsigned(1), (int) timeout.toMillis())) > 0;
  }

  @Override
  public void read(int fd, ByteBuffer into) throws ErrnoException {
    call(() -> c.read(fd, into, unsigned(into.capacity())).intValue());
  }

  @Override
  public void write(int fd, ByteBuffer from) throws ErrnoException {
    call(() -> c.write(fd, from, unsigned(from.capacity())).intValue());
  }

  @Override
  public ByteBuffer map(int fd, long offset, int bytes) throws ErrnoException {
    return mmap(MAP_SHARED, fd, offset, bytes);
  }

  @Override
  public ByteBuffer mapAnonymous(int bytes) throws ErrnoException {
    return mmap(MAP_PRIVATE_ANONYMOUS, -1, 0, bytes);
  }

  @Override
  public void unmap(ByteBuffer mapped) {
    c.munmap(Native.getDirectBufferPointer(mapped), unsigned(mapped.capacity()));
  }

  @Override
  public long addressOf(ByteBuffer buffer) {
    long address = Pointer.nativeValue(Native.getDirectBufferPointer(buffer));
    return Native.POINTER_SIZE == Long.BYTES ? address : Integer.toUnsignedLong((int) address);
  }

  private ByteBuffer mmap(int flags, int fd, long offset, int bytes) throws ErrnoException {
    return call(() -> c.mmap64(null, unsigned(bytes), PROT_READ_WRITE, flags, fd, offset))
        .getByteBuffer(0, bytes);
  }

  private static NativeLong unsigned(int value) {
    return new NativeLong(Integer.toUnsignedLong(value), true);
  }

  private static <T> T call(Supplier<T> systemCall) throws ErrnoException {
    try {
      return systemCall.get();
    } catch (LastErrorException e) {
      throw new ErrnoException(e.getErrorCode(), String.valueOf(e.getMessage()));
    }
  }
}
