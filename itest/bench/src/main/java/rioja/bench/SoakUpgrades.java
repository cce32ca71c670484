package rioja.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import rioja.client.UpgradeClient;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.lab.Lab;
import rioja.platform.RefusedException;

/**
 * Takes the regions back and forth between two releases of the NMS. A fault may stop a rollout, but
 * one that begins after the faults must reach every board.
 */
final class SoakUpgrades implements SoakBenchmark.Load {
  private static final int LONGEST_PAUSE_MILLIS = 30_000;
  private static final long SOAK_MILLIS = 1000;

  private final List<UpgradeClient> regions;
  private final List<Path> releases;
  private final SplittableRandom random;
  private final Consumer<String> log;
  private int turn;
  private int done;
  private int stopped;
  private int failedAtRest;

  SoakUpgrades(Lab lab, SplittableRandom random, Consumer<String> log) throws IOException {
    regions = lab.regions().stream().map(name -> lab.client(name).upgrades()).toList();
    releases =
        List.of(UpgradeBenchmark.release(lab, "1.0.0"), UpgradeBenchmark.release(lab, "1.0.1"));
    this.random = random;
    this.log = log;
  }

  @Override
  public void step() {
    Stopwatch.rest(Duration.ofMillis(random.nextInt(LONGEST_PAUSE_MILLIS)));
    if (upgradeNextRegion()) {
      done++;
    } else {
      stopped++;
    }
  }

  @Override
  public void rest() {
    for (int n = 0; n < regions.size(); n++) {
      failedAtRest += upgradeNextRegion() ? 0 : 1;
    }
  }

  @Override
  public List<Metric> metrics() {
    return List.of(
        Metric.of("upgradesDone", done, "rollouts"),
        Metric.of("upgradesStoppedByFaults", stopped, "rollouts"),
        Metric.of("upgradesFailedAtRest", failedAtRest, "rollouts").atMost(0));
  }

  private boolean upgradeNextRegion() {
    UpgradeClient region = regions.get(turn % regions.size());
    Path release = releases.get(turn / regions.size() % releases.size());
    String what = "upgrade r" + turn++ % regions.size() + " to " + release.getFileName();
    log.accept(what);
    UpgradeOptions usual = UpgradeOptions.DEFAULT;
    UpgradeOptions options =
        new UpgradeOptions(null, usual.group(), false, true, usual.deadlineMillis(), SOAK_MILLIS);
    try {
      Rollout end = region.follow(region.upload(release).apply(List.of(), options), any -> {});
      log.accept(what + ": " + end.state() + " " + end.failures());
      return end.state() == Rollout.State.DONE;
    } catch (RefusedException e) {
      log.accept(what + " was refused: " + e.getMessage());
      // It may have begun all the same.
      Optional.ofNullable(Outages.outlast(region::status).rollout())
          .ifPresent(last -> region.follow(last, any -> {}));
      return false;
    }
  }
}
