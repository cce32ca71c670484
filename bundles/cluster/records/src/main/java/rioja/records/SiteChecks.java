package rioja.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import rioja.cluster.records.Backup;
import rioja.fabric.PortRef;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Refuses an operator's request that is wrong in itself, before anything is written. */
final class SiteChecks {
  private static final int LONGEST_FILE_NAME = 1024;
  private static final long HIGHEST_NUMBER = Integer.MAX_VALUE;

  private SiteChecks() {}

  static void requireStorable(String file, String text) {
    if (file.length() > LONGEST_FILE_NAME) {
      throw bad("a site file's name has at most " + LONGEST_FILE_NAME + " characters");
    }
    if (text.length() > SiteReader.MAX_BYTES
        || text.getBytes(UTF_8).length > SiteReader.MAX_BYTES) {
      throw bad(file + ": a site file has at most " + SiteReader.MAX_BYTES + " bytes");
    }
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw bad(file + ": the text is not valid Unicode");
    }
  }

  static void requireWhole(Backup backup) {
    if (backup.format() > Backup.FORMAT) {
      throw bad(
          "the backup has format %d, and this release reads format %d; upgrade Rioja first"
              .formatted(backup.format(), Backup.FORMAT));
    }
    if (backup.format() != Backup.FORMAT || backup.revisions().isEmpty()) {
      throw bad("the backup is damaged: it lacks a format or a site");
    }
    if (backup.revisions().size() > SiteRecord.MOST_REVISIONS) {
      throw bad("a backup has at most " + SiteRecord.MOST_REVISIONS + " revisions");
    }
    long previous = 0;
    for (Backup.SavedRevision saved : backup.revisions()) {
      requireWhole(saved, previous);
      previous = saved.revision().number();
    }
  }

  static void requirePort(Site site, PortRef port) {
    boolean declared =
        site.find(port.device().chassis()).stream()
            .flatMap(Chassis::possibleDevices)
            .filter(device -> device.name().equals(port.device()))
            .anyMatch(
                device ->
                    device instanceof Device.Switch chip
                        ? chip.ports().contains(port.number())
                        : port.number() == 0);
    if (!declared) {
      throw new RefusedException(Reason.NOT_FOUND, "the site has no port " + port);
    }
  }

  private static void requireWhole(Backup.SavedRevision saved, long previous) {
    // A parser leaves null whatever a damaged document lacks.
    if (saved.text() == null || saved.revision() == null || saved.revision().file() == null) {
      throw bad("the backup is damaged: a revision lacks its number, its file name or its text");
    }
    long number = saved.revision().number();
    if (number <= previous || number > HIGHEST_NUMBER) {
      throw bad("the backup is damaged: revision " + number + " is out of order");
    }
    requireStorable(saved.revision().file(), saved.text());
  }

  private static RefusedException bad(String message) {
    return new RefusedException(Reason.BAD_INPUT, message);
  }
}
