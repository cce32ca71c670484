package rioja.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.lab.host.Directories;
import rioja.lab.host.LabException;
import rioja.platform.RefusedException;

/** What all benchmarks share. A missed target is a result, and no failure of the command. */
abstract class Benchmark extends RiojaCommand {
  record Report(List<Metric> metrics) {}

  @Option(
      names = "--peers",
      paramLabel = "DIR",
      description = "Measure OpenSM too, with the scripts in DIR/opensm.")
  private @Nullable Path peers;

  /** Runs a lab in {@code home}, and the peer only while that lab is down. */
  abstract List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException;

  /** Whether its limits are checks, so that a miss fails the command and keeps the lab's logs. */
  boolean mustMeetLimits() {
    return false;
  }

  @Override
  public final Integer call() throws IOException {
    Path home = Files.createTempDirectory("rioja-bench");
    List<Metric> metrics;
    try {
      metrics = measure(home, peers == null ? null : new OpenSm(peers, home));
    } catch (RefusedException e) {
      if (e.reason() != RefusedException.Reason.BAD_INPUT) {
        throw new LabException(e.getMessage() + "; the logs are in " + home, e);
      }
      Directories.delete(home);
      throw e;
    }
    session().print(new Report(metrics), () -> table(metrics));
    List<String> missed =
        metrics.stream()
            .filter(each -> Boolean.FALSE.equals(each.met()))
            .map(Metric::name)
            .toList();
    if (mustMeetLimits() && !missed.isEmpty()) {
      session().note("rioja: the checks %s failed; the logs are in %s".formatted(missed, home));
      return FAILED;
    }
    Directories.delete(home);
    return DONE;
  }

  static String table(List<Metric> metrics) {
    return Table.of(metrics)
        .column("METRIC", Metric::name)
        .column("VALUE", Metric::value)
        .column("UNIT", Metric::unit)
        .column("PEER", Metric::peer)
        .column("LIMIT", Metric::target)
        .column("MET", Metric::met)
        .toString();
  }
}
