package rioja.cli.lab;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.TextFiles;
import rioja.client.RegionStatus;
import rioja.lab.BoardSetting;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.platform.RefusedException;

@Command(
    name = "up",
    description = "Start etcd, the twin and every controller, and wait until the fabric converges.",
    footer = {
      "%nExamples:",
      "  rioja lab up",
      "  rioja lab up site.yaml --etcd-members 3 --set rioja.role.heartbeatMillis=50"
    })
final class UpCommand extends RiojaCommand {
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

  @Option(names = "--etcd-members", paramLabel = "N", description = "1 to 7. Default: 1.")
  private int etcdMembers = 1;

  @Option(
      names = "--set",
      paramLabel = "PID.key=value",
      description = "A setting for every board. May be repeated.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--delay",
      paramLabel = "TIME",
      description = "Added to each remote maintenance transaction, such as 50us or 1ms.")
  private String delay = "0us";

  @Override
  public Integer call() {
    Path file = site == null ? Release.locate().example("dual-star") : site;
    List<BoardSetting> overrides = settings.stream().map(BoardSetting::parse).toList();
    Path built = hardware == null ? file : hardware;
    String text = TextFiles.readSite(file);
    String builtText = hardware == null ? text : TextFiles.readSite(built);
    LabPlan plan =
        new LabPlan(
            file.toString(),
            text,
            built.toString(),
            builtText,
            etcdMembers,
            overrides,
            delayMicros());
    Lab lab = Lab.up(session().home(), plan);
    RegionStatus status = lab.client().status();
    lab.detach();
    session().print(status, () -> describe(lab, status));
    return DONE;
  }

  private long delayMicros() {
    Matcher parts = DELAY.matcher(delay);
    if (!parts.matches()) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "'" + delay + "' is not a delay such as 50us or 1ms");
    }
    return Long.parseLong(parts.group(1)) * (parts.group(2).equals("ms") ? 1000 : 1);
  }

  private static String describe(Lab lab, RegionStatus status) {
    return status.chassis().stream()
        .map(
            chassis ->
                "%s has converged: primary %s, standby %s.\n"
                    .formatted(
                        chassis.name(),
                        chassis.primary(),
                        Objects.toString(chassis.standby(), "none")))
        .collect(
            Collectors.joining(
                "",
                "",
                "The CNMS is "
                    + Objects.toString(status.cnms(), "not active")
                    + ".\nThe lab is up in "
                    + lab.home()
                    + "."));
  }
}
