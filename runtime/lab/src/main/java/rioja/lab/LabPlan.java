package rioja.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;
import rioja.site.SiteFiles;

/**
 * What a lab is to be made of.
 *
 * @param siteFile names the site in messages and in its history
 * @param hardwareText a site that says what is built, which may be more than is managed at first
 * @param delayMicros what the twin adds to each remote maintenance transaction
 */
public record LabPlan(
    String siteFile,
    String siteText,
    String hardwareFile,
    String hardwareText,
    int etcdMembers,
    List<BoardSetting> settings,
    long delayMicros) {
  private static final int MAX_ETCD_MEMBERS = 7;
  private static final int MAX_CONTROLLERS = 64;
  private static final long MAX_DELAY_MICROS = 100_000;

  public LabPlan {
    require(
        etcdMembers >= 1 && etcdMembers <= MAX_ETCD_MEMBERS,
        "a lab's etcd has 1 to " + MAX_ETCD_MEMBERS + " members, not " + etcdMembers);
    require(
        delayMicros >= 0 && delayMicros <= MAX_DELAY_MICROS,
        "the delay is 0 to " + MAX_DELAY_MICROS + " microseconds, not " + delayMicros);
    settings = List.copyOf(settings);
  }

  /** A site with one etcd member, the default settings and no delay. */
  public static LabPlan of(String siteFile, String siteText) {
    return new LabPlan(siteFile, siteText, siteFile, siteText, 1, List.of(), 0);
  }

  public static LabPlan of(Path siteFile) {
    try {
      return of(siteFile.getFileName().toString(), Files.readString(siteFile));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public LabPlan withEtcdMembers(int members) {
    return new LabPlan(
        siteFile, siteText, hardwareFile, hardwareText, members, settings, delayMicros);
  }

  /** Builds the twin from another site. Its chassis that the first site lacks start pulled. */
  public LabPlan onHardware(String file, String text) {
    return new LabPlan(siteFile, siteText, file, text, etcdMembers, settings, delayMicros);
  }

  /** Adds a setting, spelt {@code PID.key=value}. */
  public LabPlan with(String setting) {
    List<BoardSetting> more = new ArrayList<>(settings);
    more.add(BoardSetting.parse(setting));
    return new LabPlan(
        siteFile, siteText, hardwareFile, hardwareText, etcdMembers, more, delayMicros);
  }

  /** Reads the site, and refuses one that is wrong or has a chassis that is not built. */
  public Site readSite() {
    Site site = new SiteFiles().read(siteFile, siteText);
    require(
        site.regions().size() == 1,
        "%s has %d regions, and a lab runs one".formatted(siteFile, site.regions().size()));
    Site built = readHardware();
    for (Chassis chassis : site.chassis()) {
      require(
          built.find(chassis.name()).isPresent(),
          hardwareFile + " has no chassis " + chassis.name());
    }
    return site;
  }

  /** Reads what is built, and refuses it if it is wrong or too large for a lab. */
  public Site readHardware() {
    Site site = new SiteFiles().read(hardwareFile, hardwareText);
    int controllers = site.chassis().stream().mapToInt(each -> each.controllers().size()).sum();
    require(
        controllers <= MAX_CONTROLLERS,
        "%s has %d controllers, and a lab runs at most %d"
            .formatted(hardwareFile, controllers, MAX_CONTROLLERS));
    return site;
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, complaint);
    }
  }
}
