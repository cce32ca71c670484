package rioja.mport.linux;

import java.util.Optional;

/** How a family of processors writes an ioctl's direction into its number. */
enum Abi {
  /** x86 and ARM. */
  GENERIC(0x8000_0000, 0x4000_0000),
  POWERPC(0x4000_0000, 0x8000_0000);

  final int read;
  final int write;

  Abi(int read, int write) {
    this.read = read;
    this.write = write;
  }

  /** The ABI of a processor, by the name that JNA gives it. */
  static Optional<Abi> of(String architecture) {
    return switch (architecture) {
      case "x86", "x86-64", "arm", "armel", "aarch64" -> Optional.of(GENERIC);
      case "ppc", "ppc64", "ppc64le" -> Optional.of(POWERPC);
      default -> Optional.empty();
    };
  }
}
