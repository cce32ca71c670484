package rioja.mport.linux;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;

/** The system calls that the driver makes. Buffers are direct, and are used whole. */
interface Libc {
  /** Opens a file to read and write, without blocking. */
  int open(Path file) throws ErrnoException;

  void close(int fd);

  void ioctl(int fd, int request, ByteBuffer argument) throws ErrnoException;

  void ioctlByValue(int fd, int request, int argument) throws ErrnoException;

  /** Waits until there is something to read, and returns whether there is. */
  boolean poll(int fd, Duration timeout) throws ErrnoException;

  void read(int fd, ByteBuffer into) throws ErrnoException;

  void write(int fd, ByteBuffer from) throws ErrnoException;

  /** Maps a part of a file, to read what a device writes there. */
  ByteBuffer map(int fd, long offset, int bytes) throws ErrnoException;

  /** Maps fresh pages that belong to no file. */
  ByteBuffer mapAnonymous(int bytes) throws ErrnoException;

  /** Any later use of the buffer would crash the JVM. */
  void unmap(ByteBuffer mapped);

  long addressOf(ByteBuffer buffer);
}
