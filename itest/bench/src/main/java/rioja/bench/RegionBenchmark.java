package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import rioja.bench.LiveRegion.Cost;
import rioja.fabric.ChassisName;
import rioja.http.documents.Problem;

@Command(
    name = "region",
    description = {
      "A region of 64 chassis: time to converge, etcd writes and the CNMS's memory.",
      "Here --chassis N gives another size, from 2 to 64."
    })
final class RegionBenchmark extends Benchmark {
  private static final int MOST_CHASSIS = 64;
  private static final int SMALL = 8;
  private static final String CHASSIS = "c1";
  private static final String SLOT = CHASSIS + "/s3";

  /** One region's figures. Its pairs are counted after the bring-up, and again at the end. */
  private record Run(
      Cost bringUp,
      Cost pull,
      Cost insert,
      Cost cut,
      long unjoinedPairs,
      long unsafeStates,
      double residentMebibytes,
      double heapMebibytes) {}

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    int chassis = size();
    Run small = chassis > SMALL ? run(home.resolve("small"), SMALL) : null;
    List<Metric> metrics = metrics(chassis, run(home.resolve("region"), chassis));
    if (small != null) {
      metrics(SMALL, small).forEach(metric -> metrics.add(metric.within("small")));
    }
    return metrics;
  }

  private int size() {
    String text = session().chosenChassis().map(ChassisName::text).orElse("" + MOST_CHASSIS);
    int size = text.matches("[0-9]{1,3}") ? Integer.parseInt(text) : 0;
    if (size < 2 || size > MOST_CHASSIS) {
      throw Problem.Kind.BAD_INPUT.because(
          "--chassis must be a number from 2 to %d, not '%s'".formatted(MOST_CHASSIS, text));
    }
    return size;
  }

  /** The torus that comes nearest to a cube, or a ring where the number allows none. */
  static DualStars fabric(int chassis) {
    for (int z = (int) Math.cbrt(chassis); z > 1; z--) {
      for (int y = (int) Math.sqrt((double) chassis / z); y >= z; y--) {
        if (chassis % (y * z) == 0) {
          return DualStars.torus(chassis / (y * z), y, z);
        }
      }
    }
    return DualStars.ring(chassis);
  }

  private Run run(Path home, int chassis) throws IOException {
    DualStars fabric = fabric(chassis);
    int fibres = fabric.fibres().size();
    String fibre =
        fabric.fibres().stream()
            .map(ends -> ends.get(0))
            .filter(end -> end.startsWith(CHASSIS + "/"))
            .findFirst()
            .orElseThrow();
    try (LiveRegion region = new LiveRegion(home, fabric)) {
      session().note("Bringing up " + chassis + " chassis.");
      Cost bringUp = region.bringUp();
      session().note("Converged after %.0f s. Following every pair.".formatted(bringUp.seconds()));
      long unjoined = region.unjoinedPairs();
      session().note("Pulling and inserting " + SLOT + ", and cutting " + fibre + ".");
      Cost pull = region.disturb(CHASSIS, twin -> twin.pull(SLOT), fibres);
      Cost insert = region.disturb(CHASSIS, twin -> twin.insert(SLOT), fibres);
      Cost cut = region.disturb(CHASSIS, twin -> twin.cut(fibre), fibres - 1);
      return new Run(
          bringUp,
          pull,
          insert,
          cut,
          unjoined + region.unjoinedPairs(),
          region.stats().unsafeStates(),
          Memory.peakResident(region.cnmsPid()),
          Memory.liveHeap(region.cnmsPid()));
    }
  }

  private static List<Metric> metrics(int chassis, Run run) {
    List<Metric> metrics = new ArrayList<>();
    metrics.add(Metric.of("chassis", chassis, "chassis"));
    metrics.add(Metric.of("unjoinedPairs", run.unjoinedPairs(), "pairs").atMost(0));
    metrics.add(Metric.of("unsafeStates", run.unsafeStates(), "writes").atMost(0));
    metrics.add(Metric.of("cnmsResidentMemory", run.residentMebibytes(), "MiB"));
    metrics.add(Metric.of("cnmsLiveHeap", run.heapMebibytes(), "MiB"));
    metrics.addAll(metrics("bringUp", run.bringUp()));
    metrics.addAll(metrics("slotPull", run.pull()));
    metrics.addAll(metrics("slotInsert", run.insert()));
    metrics.addAll(metrics("fibreCut", run.cut()));
    return metrics;
  }

  private static List<Metric> metrics(String change, Cost cost) {
    return List.of(
        Metric.of(change + "Time", cost.seconds(), "s"),
        Metric.of(change + "EtcdTransactions", cost.etcd().transactions(), "transactions"),
        Metric.of(change + "EtcdKeys", cost.etcd().keys(), "keys"),
        Metric.of(change + "EtcdBytes", cost.etcd().bytes(), "bytes"),
        Metric.of(change + "RouteChanges", cost.fabric().routeChanges(), "entries"));
  }
}
