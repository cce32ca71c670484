package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.client.UpgradeClient;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.http.documents.Problem;
import rioja.lab.Lab;
import rioja.lab.Release;
import rioja.lab.host.LabException;
import rioja.lab.host.Patience;
import rioja.packaging.Archives;
import rioja.packaging.ReleaseDraft;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.twin.Stats;

@Command(
    name = "upgrade",
    description =
        "Swap the NMS bundle on a working primary: the pause, and what 200 swaps leave behind.")
final class UpgradeBenchmark extends Benchmark {
  private static final String BUNDLE = "rioja.nms";
  private static final int RESTARTS = 3;
  private static final int MOST_SWAPS = 10_000;

  /** Pools grow and shrink by a few, and the JDK holds on to the last class that it linked. */
  private static final int THREAD_SLACK = 8;

  private static final int DESCRIPTOR_SLACK = 8;
  private static final int LOADER_SLACK = 1;
  private static final int METASPACE_SLACK_KIB = 1024;

  @Option(names = "--swaps", paramLabel = "N", description = "Default: 200.")
  private int swaps = 200;

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm peer) throws IOException {
    if (swaps < 4 || swaps > MOST_SWAPS) {
      throw Problem.Kind.BAD_INPUT.because("--swaps is 4 to " + MOST_SWAPS);
    }
    try (Lab lab = Lab.up(home, SingleChassis.plan().with("rioja.updater.steadyMillis=0"))) {
      ChassisStatus roles = lab.client().status().chassis().get(0);
      BoardName primary = Objects.requireNonNull(roles.primary());
      List<Metric> metrics = new ArrayList<>();
      Stats before = lab.stats();
      Samples pauses = swap(lab, primary, metrics);
      metrics.add(
          Metric.of("routeChanges", lab.stats().since(before).routeChanges(), "entries").atMost(0));
      metrics.add(
          Metric.of(
                  "takeovers",
                  lab.client().status().chassis().get(0).term().number() - roles.term().number(),
                  "takeovers")
              .atMost(0));
      double restart = restartMillis(lab, Objects.requireNonNull(roles.standby()).text());
      metrics.addAll(
          0,
          List.of(
              Metric.of("pauseMedian", pauses.median(), "ms").beside(restart).atMost(restart / 10),
              Metric.of("pauseMax", pauses.max(), "ms"),
              Metric.of("coldRestart", restart, "ms"),
              Metric.of("swaps", swaps, "swaps")));
      return metrics;
    }
  }

  /** Goes back and forth between two releases, while the board serves traces and writes to etcd. */
  private Samples swap(Lab lab, BoardName primary, List<Metric> metrics) throws IOException {
    UpgradeClient client = lab.client().upgrades();
    List<UpgradeClient.Uploaded> releases =
        List.of(
            client.upload(release(lab, BUNDLE, "1.0.0")),
            client.upload(release(lab, BUNDLE, "1.0.1")));
    UpgradeOptions usual = UpgradeOptions.DEFAULT;
    UpgradeOptions inPlace =
        new UpgradeOptions(null, usual.group(), true, true, usual.deadlineMillis(), 0);
    long pid = Objects.requireNonNull(lab.process(primary.text()).pid());
    List<Double> pauses = new ArrayList<>();
    Footprint early = null;
    try (Pulse pulse = new Pulse(lab, primary)) {
      for (int n = 1; n <= swaps; n++) {
        Rollout rollout =
            client.follow(releases.get(n % 2).apply(List.of(primary), inPlace), status -> {});
        if (rollout.state() != Rollout.State.DONE) {
          throw new LabException("swap " + n + " failed: " + rollout.failures());
        }
        pauses.add(pulse.takeOutageMillis());
        // By then the pools have filled, and the libraries have loaded what they need.
        early = n == Math.max(2, swaps / 10) ? Footprint.of(pid) : early;
      }
      metrics.addAll(growth(Objects.requireNonNull(early), Footprint.of(pid)));
    }
    return new Samples(pauses);
  }

  private static List<Metric> growth(Footprint early, Footprint late) {
    return List.of(
        Metric.of("threads", late.threads(), "threads")
            .atMost(early.threads() + THREAD_SLACK)
            .beside(early.threads()),
        Metric.of("descriptors", late.descriptors(), "files")
            .atMost(early.descriptors() + DESCRIPTOR_SLACK)
            .beside(early.descriptors()),
        Metric.of("classLoaders", late.bundleLoaders(), "loaders")
            .atMost(early.bundleLoaders() + LOADER_SLACK)
            .beside(early.bundleLoaders()),
        Metric.of("metaspace", late.metaspaceKib(), "KiB")
            .atMost(early.metaspaceKib() + METASPACE_SLACK_KIB)
            .beside(early.metaspaceKib()));
  }

  /** Only until the API answers. A board needs longer than that to manage its chassis again. */
  private static double restartMillis(Lab lab, String board) {
    List<Double> millis = new ArrayList<>();
    for (int n = 0; n < RESTARTS; n++) {
      lab.kill(board);
      long start = System.nanoTime();
      lab.start(board);
      millis.add((System.nanoTime() - start) / 1e6);
      lab.client().settle(Patience.LIMIT);
    }
    return new Samples(millis).median();
  }

  /** The lab's release, with one bundle in another version. */
  static Path release(Lab lab, String changed, String version) throws IOException {
    Path bundle =
        Archives.restamp(
            Release.locate().jar(changed), version, lab.home().resolve(changed + ".jar"));
    try (ReleaseDraft draft = new ReleaseDraft(Release.locate().directory())) {
      draft.version(version).add(bundle, "nms");
      return draft.seal(
          draft.manifest(),
          Credentials.in(lab.files().signer()).identity(),
          lab.home().resolve(version + ".jar"));
    }
  }
}
