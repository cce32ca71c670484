package rioja.mport.linux;

import java.util.stream.IntStream;

/** A system call failed. The numbers are the same on x86, ARM and PowerPC. */
final class ErrnoException extends Exception {
  static final int EPERM = 1;
  static final int ENOENT = 2;
  static final int EINTR = 4;
  static final int EIO = 5;
  static final int ENXIO = 6;
  static final int EAGAIN = 11;
  static final int ENOMEM = 12;
  static final int EACCES = 13;
  static final int EFAULT = 14;
  static final int EBUSY = 16;
  static final int ENODEV = 19;
  static final int EISDIR = 21;
  static final int EINVAL = 22;
  static final int ENOTTY = 25;
  static final int EPROTONOSUPPORT = 93;
  static final int ETIMEDOUT = 110;

  private static final long serialVersionUID = 1L;

  private final int errno;

  ErrnoException(int errno, String message) {
    super(message);
    this.errno = errno;
  }

  int errno() {
    return errno;
  }

  boolean isAnyOf(int... errnos) {
    return IntStream.of(errnos).anyMatch(candidate -> candidate == errno);
  }
}
