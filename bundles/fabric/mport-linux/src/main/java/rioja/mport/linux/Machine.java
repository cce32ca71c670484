package rioja.mport.linux;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What the driver knows of the machine that it runs on.
 *
 * @param architecture the JVM's processor, as JNA names it
 */
record Machine(Libc libc, String architecture, int jvmBits, Path sysfs) {
  static Machine real() {
    return new Machine(new JnaLibc(), Platform.ARCH, 8 * Native.POINTER_SIZE, Path.of("/sys"));
  }

  /** Whether the kernel's enumerator is loaded as a module, or is built in and has run. */
  boolean runsRioScan() {
    Path module = sysfs.resolve("module/rio_scan");
    String[] found = sysfs.resolve("bus/rapidio/devices").toFile().list();
    return Files.exists(module.resolve("initstate"))
        || (Files.exists(module) && found != null && found.length > 0);
  }
}
