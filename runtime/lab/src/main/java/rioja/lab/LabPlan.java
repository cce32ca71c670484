package rioja.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;
import rioja.site.SiteFiles;

/**
 * What a lab is to be made of.
 *
 * @param siteFile names the site in messages and in its history
 * @param delayMicros what the twin adds to each remote maintenance transaction
 */
public record LabPlan(
    String siteFile,
    String siteText,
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
    return new LabPlan(siteFile, siteText, 1, List.of(), 0);
  }

  public static LabPlan of(Path siteFile) {
    try {
      return of(siteFile.getFileName().toString(), Files.readString(siteFile));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public LabPlan withEtcdMembers(int members) {
    return new LabPlan(siteFile, siteText, members, settings, delayMicros);
  }

  /** Adds a setting, spelt {@code PID.key=value}. */
  public LabPlan with(String setting) {
    List<BoardSetting> more = new ArrayList<>(settings);
    more.add(BoardSetting.parse(setting));
    return new LabPlan(siteFile, siteText, etcdMembers, more, delayMicros);
  }

  /** Reads the site, and refuses one that is wrong or too large for a lab. */
  public Site readSite() {
    Site site = new SiteFiles().read(siteFile, siteText);
    int controllers = site.chassis().stream().mapToInt(each -> each.controllers().size()).sum();
    require(
        controllers <= MAX_CONTROLLERS,
        "%s has %d controllers, and a lab runs at most %d"
            .formatted(siteFile, controllers, MAX_CONTROLLERS));
    return site;
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, complaint);
    }
  }
}
