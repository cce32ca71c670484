package rioja.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.site.RegionDealer;
import rioja.site.SiteFiles;

/**
 * What a lab is to be made of.
 *
 * @param siteFile names the site in messages and in its history
 * @param hardwareText a site that says what is built, which may be more than is managed at first
 * @param etcdMembers in each region
 * @param delayMicros what the twin adds to each remote maintenance transaction
 * @param workers the boards that only run jobs, in all regions together
 */
public record LabPlan(
    String siteFile,
    String siteText,
    String hardwareFile,
    String hardwareText,
    int etcdMembers,
    List<BoardSetting> settings,
    long delayMicros,
    int workers) {
  private static final int MAX_ETCD_MEMBERS = 7;
  private static final int MAX_CONTROLLERS = 64;
  private static final int MAX_WORKERS = 64;
  private static final long MAX_DELAY_MICROS = 100_000;

  public LabPlan {
    require(
        etcdMembers >= 1 && etcdMembers <= MAX_ETCD_MEMBERS,
        "a lab's etcd has 1 to " + MAX_ETCD_MEMBERS + " members, not " + etcdMembers);
    require(
        delayMicros >= 0 && delayMicros <= MAX_DELAY_MICROS,
        "the delay is 0 to " + MAX_DELAY_MICROS + " microseconds, not " + delayMicros);
    require(
        workers >= 0 && workers <= MAX_WORKERS,
        "a lab has 0 to " + MAX_WORKERS + " workers, not " + workers);
    settings = List.copyOf(settings);
  }

  /** A site with one etcd member, the default settings, no delay and no workers. */
  public static LabPlan of(String siteFile, String siteText) {
    return new LabPlan(siteFile, siteText, siteFile, siteText, 1, List.of(), 0, 0);
  }

  public static LabPlan of(Path siteFile) {
    try {
      return of(siteFile.getFileName().toString(), Files.readString(siteFile));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** So many regions of one very small chassis each, like those of the example {@code regions}. */
  public static LabPlan ofRegions(int count) {
    int most = MAX_CONTROLLERS / RegionRing.CONTROLLERS_EACH;
    require(count >= 1 && count <= most, "the example has 1 to " + most + " regions, not " + count);
    LabPlan example = of(Release.locate().example("regions"));
    return of(example.siteFile, RegionRing.of(example.siteText, count)).withRegions(count);
  }

  /**
   * Deals the site's chassis into regions named {@code r0}, {@code r1}... It refuses a site that
   * names another number of regions, or has too few chassis.
   */
  public LabPlan withRegions(int count) {
    String dealt = RegionDealer.deal(siteFile, siteText, count);
    return new LabPlan(
        siteFile, dealt, hardwareFile, hardwareText, etcdMembers, settings, delayMicros, workers);
  }

  public LabPlan withEtcdMembers(int members) {
    return new LabPlan(
        siteFile, siteText, hardwareFile, hardwareText, members, settings, delayMicros, workers);
  }

  /** Builds the twin from another site. Its chassis that the first site lacks start pulled. */
  public LabPlan onHardware(String file, String text) {
    return new LabPlan(siteFile, siteText, file, text, etcdMembers, settings, delayMicros, workers);
  }

  /** Adds a setting, spelt {@code PID.key=value}, or {@code w0:PID.key=value} for one board. */
  public LabPlan with(String setting) {
    List<BoardSetting> more = new ArrayList<>(settings);
    more.add(BoardSetting.parse(setting));
    return new LabPlan(
        siteFile, siteText, hardwareFile, hardwareText, etcdMembers, more, delayMicros, workers);
  }

  /** With workers named {@code w0}, {@code w1}..., which are dealt among the regions in turn. */
  public LabPlan withWorkers(int count) {
    return new LabPlan(
        siteFile, siteText, hardwareFile, hardwareText, etcdMembers, settings, delayMicros, count);
  }

  public List<BoardName> workerNames() {
    return IntStream.range(0, workers).mapToObj(number -> new BoardName("w" + number)).toList();
  }

  /** The workers of the region at an index. */
  public List<BoardName> workersOf(int region, int regions) {
    List<BoardName> all = workerNames();
    return IntStream.range(0, workers)
        .filter(number -> number % regions == region)
        .mapToObj(all::get)
        .toList();
  }

  /** Refuses a setting that none of the lab's boards would get. */
  void requireTakers(List<DeviceName> controllers) {
    for (BoardSetting setting : settings) {
      require(
          controllers.stream().map(DeviceName::text).anyMatch(setting::concernsController)
              || workerNames().stream().map(BoardName::text).anyMatch(setting::concernsWorker),
          setting.board() == null
              ? setting.pid() + " is for workers; give --workers"
              : "the lab has no board named " + setting.board());
    }
  }

  /** Reads the site, and refuses one that is wrong or has a chassis that is not built. */
  public Site readSite() {
    Site site = new SiteFiles().read(siteFile, siteText);
    Site built = readHardware();
    for (Chassis chassis : site.chassis()) {
      require(
          built.find(chassis.name()).isPresent(),
          hardwareFile + " has no chassis " + chassis.name());
    }
    return site;
  }

  /**
   * The site's regions, with every chassis that is built. One that the site lacks is cabled to the
   * region that the hardware names for it, if the site has that, or else to the first.
   */
  public List<Site.Region> readRegions() {
    Site site = readSite();
    Map<String, List<ChassisName>> members = new LinkedHashMap<>();
    site.regions().forEach(region -> members.put(region.name(), new ArrayList<>(region.chassis())));
    List<ChassisName> first = members.values().iterator().next();
    for (Site.Region built : readHardware().regions()) {
      built.chassis().stream()
          .filter(chassis -> site.find(chassis).isEmpty())
          .forEach(members.getOrDefault(built.name(), first)::add);
    }
    return members.entrySet().stream()
        .map(region -> new Site.Region(region.getKey(), region.getValue()))
        .toList();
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
