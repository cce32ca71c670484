package rioja.cli.lab;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.TextFiles;
import rioja.client.Context;
import rioja.client.RegionStatus;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.site.Site;
import rioja.lab.BoardSetting;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

@Command(
    name = "up",
    description = "Start etcd, the twin and every controller, and wait until the fabric converges.",
    footer = {
      "%nExamples:",
      "  rioja lab up",
      "  rioja lab up --regions 3",
      "  rioja lab up --workers 3 --set w0:rioja.agency.percent=25",
      "  rioja lab up site.yaml --etcd-members 3 --set rioja.role.heartbeatMillis=50"
    })
final class UpCommand extends RiojaCommand {
  private static final String BLANK = "The lab is up, with no site; see 'rioja template capture'.";
  private static final Pattern DELAY = Pattern.compile("([0-9]{1,9})(us|ms)");

  @Parameters(
      arity = "0..1",
      paramLabel = "SITE",
      description = "A site file or a neutral fabric. Default: the dual-star example.")
  private @Nullable Path site;

  @Option(
      names = "--hardware",
      paramLabel = "SITE",
      description = "What is built, if that is not SITE. Chassis that SITE lacks start pulled.")
  private @Nullable Path hardware;

  @Option(
      names = "--regions",
      paramLabel = "N",
      description =
          "Deal the chassis into regions r0, r1... With no SITE, each gets a tiny chassis.")
  private @Nullable Integer regions;

  @Option(
      names = "--etcd-members",
      paramLabel = "N",
      description = "In each region: 1 to 7. Default: 1.")
  private int etcdMembers = 1;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Boards w0, w1... that only run jobs, dealt among the regions. Default: none.")
  private int workers;

  @Option(
      names = "--set",
      paramLabel = "[BOARD:]PID.key=value",
      description = "A setting for one board, or for all that have the PID. May be repeated.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--delay",
      paramLabel = "TIME",
      description = "Added to each remote maintenance transaction, such as 50us or 1ms.")
  private String delay = "0us";

  @Option(names = "--blank", description = "Build SITE but apply nothing, as on day one.")
  private boolean blank;

  @Override
  public Integer call() {
    LabPlan plan = plan();
    List<String> names = plan.readSite().regions().stream().map(Site.Region::name).toList();
    String chosen = session().chosenRegion().orElse(names.get(0));
    if (!names.contains(chosen)) {
      throw Context.unknownRegion(chosen, names);
    }
    Lab lab = blank ? Lab.blank(session().home(), plan) : Lab.up(session().home(), plan);
    List<RegionStatus> all = names.stream().map(name -> lab.client(name).status()).toList();
    lab.detach();
    session()
        .print(
            all.get(names.indexOf(chosen)),
            () -> blank ? BLANK : describe(lab, all, plan.workerNames()));
    return DONE;
  }

  private LabPlan plan() {
    List<BoardSetting> overrides = settings.stream().map(BoardSetting::parse).toList();
    LabPlan managed = site == null ? example() : read(site);
    LabPlan built = hardware == null ? managed : read(hardware);
    LabPlan plan =
        new LabPlan(
            managed.siteFile(),
            managed.siteText(),
            built.siteFile(),
            built.siteText(),
            etcdMembers,
            overrides,
            delayMicros(),
            workers);
    return regions == null ? plan : plan.withRegions(regions);
  }

  private LabPlan example() {
    return regions == null || regions == 1
        ? read(Release.locate().example("dual-star"))
        : LabPlan.ofRegions(regions);
  }

  private static LabPlan read(Path file) {
    return LabPlan.of(file.toString(), TextFiles.readSite(file));
  }

  private long delayMicros() {
    Matcher parts = DELAY.matcher(delay);
    if (!parts.matches()) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "'" + delay + "' is not a delay such as 50us or 1ms");
    }
    return Long.parseLong(parts.group(1)) * (parts.group(2).equals("ms") ? 1000 : 1);
  }

  private static String describe(Lab lab, List<RegionStatus> regions, List<BoardName> workers) {
    StringBuilder text = new StringBuilder();
    for (RegionStatus region : regions) {
      for (ChassisStatus chassis : region.chassis()) {
        text.append(
            "%s has converged: primary %s, standby %s.\n"
                .formatted(
                    chassis.name(),
                    chassis.primary(),
                    Objects.toString(chassis.standby(), "none")));
      }
      text.append(
          "The CNMS%s is %s.\n"
              .formatted(
                  regions.size() == 1 ? "" : " of " + region.region(),
                  Objects.toString(region.cnms(), "not active")));
    }
    if (!workers.isEmpty()) {
      text.append("The workers ").append(workers).append(" wait for jobs.\n");
    }
    return text
        + ConsoleAccess.of(lab, regions.get(0)).describe()
        + "\nThe lab is up in "
        + lab.home()
        + ".";
  }
}
