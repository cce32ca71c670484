package rioja.cli.install;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import rioja.fabric.IdSize;
import rioja.fabric.site.Site;

/**
 * Looks at a board's RapidIO adapter as Linux shows it. It never opens the device, which a running
 * board holds.
 *
 * @param system the root under which the kernel shows {@code sys}
 */
record AdapterChecks(Path system, Path device) {
  /** Takes the data directory, whose owner is the one that the board runs as. */
  Finding device(Path data) throws IOException {
    if (!Files.exists(device)) {
      return Finding.bad(
          "device",
          device + " does not exist",
          "load the adapter's driver, and run 'modprobe rio_mport_cdev'");
    }
    Rights rights = Rights.to(device, data);
    String found = device + " is " + rights;
    return rights.include("rw")
        ? Finding.good("device", found)
        : Finding.bad(
            "device",
            found + ", so " + rights.board().owner() + " cannot use it",
            "install the udev rule 70-rioja.rules, and run 'udevadm trigger'");
  }

  Finding enumerator() {
    return Files.exists(system.resolve("sys/module/rio_scan"))
        ? Finding.bad(
            "rio-scan",
            "Linux's own enumerator is loaded",
            "put 'blacklist rio-scan' in /etc/modprobe.d, or build the kernel without it, and reboot")
        : Finding.good("rio-scan", "it is not loaded");
  }

  /** Nothing, if there is no adapter to ask. */
  Optional<Finding> idSize(Optional<Site> site) throws IOException {
    String number = String.valueOf(device.getFileName()).replaceFirst("^\\D*", "");
    Path file = system.resolve("sys/class/rapidio_port/rapidio" + number + "/sys_size");
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    boolean small = Files.readString(file).strip().equals("0");
    String found = "the adapter has %d-bit IDs".formatted(small ? 8 : 16);
    return Optional.of(
        site.filter(each -> small != (each.idSize() == IdSize.BITS_8)).isPresent()
            ? Finding.bad(
                "id-size",
                found + ", and the site has not",
                "apply a site with 'idSize: %d'".formatted(small ? 8 : 16))
            : Finding.good("id-size", found));
  }
}
