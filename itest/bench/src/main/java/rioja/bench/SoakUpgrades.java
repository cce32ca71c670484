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
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.lab.Lab;
import rioja.platform.RefusedException;

/**
 * Takes each region back and forth between two releases. A fault may stop a rollout, but one that
 * begins after the faults must reach every board.
 */
final class SoakUpgrades implements SoakBenchmark.Load {
  /** A controller that is never killed, in the region that keeps its managers. */
  static final String LASTING = "c2/ctl0";

  private static final int LONGEST_PAUSE_MILLIS = 30_000;
  private static final long SOAK_MILLIS = 1000;

  private static final int RELEASES = 2;

  private record Track(UpgradeClient region, List<Path> releases, boolean inPlace) {
    static Track of(Lab lab, String region, String bundle, boolean inPlace) throws IOException {
      String version = inPlace ? "2.0." : "1.0.";
      return new Track(
          lab.client(region).upgrades(),
          List.of(
              UpgradeBenchmark.release(lab, bundle, version + 0),
              UpgradeBenchmark.release(lab, bundle, version + 1)),
          inPlace);
    }
  }

  private final List<Track> tracks;
  private final SplittableRandom random;
  private final Consumer<String> log;
  private int turn;
  private int done;
  private int stopped;
  private int failedAtRest;

  SoakUpgrades(Lab lab, SplittableRandom random, Consumer<String> log) throws IOException {
    // One region keeps its managers, since a new one would hide what the old one leaked.
    tracks =
        List.of(
            Track.of(lab, "r0", "rioja.nms", false),
            Track.of(lab, "r1", "rioja.routing.astar", true));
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

  /** Every release goes to every region, so that each board changes at least once. */
  @Override
  public void rest() {
    for (int n = 0; n < tracks.size() * RELEASES; n++) {
      failedAtRest += upgradeNextRegion() ? 0 : 1;
    }
  }

  @Override
  public List<Metric> metrics(boolean longRun) {
    return List.of(
        Metric.of("upgradesDone", done, "rollouts").atLeastIf(longRun, 1),
        Metric.of("upgradesStoppedByFaults", stopped, "rollouts"),
        Metric.of("upgradesFailedAtRest", failedAtRest, "rollouts").atMost(0));
  }

  private boolean upgradeNextRegion() {
    Track track = tracks.get(turn % tracks.size());
    UpgradeClient region = track.region();
    Path release = track.releases().get(turn / tracks.size() % RELEASES);
    String what = "upgrade r" + turn++ % tracks.size() + " to " + release.getFileName();
    log.accept(what);
    UpgradeOptions usual = UpgradeOptions.DEFAULT;
    UpgradeOptions options =
        new UpgradeOptions(
            null, usual.group(), track.inPlace(), true, usual.deadlineMillis(), SOAK_MILLIS);
    try {
      Rollout end = region.follow(region.upload(release).apply(List.of(), options), any -> {});
      log.accept(what + ": " + end.state() + " " + end.failures());
      return end.state() == Rollout.State.DONE;
    } catch (RefusedException e) {
      if (e instanceof ProblemException told && told.problem().kind() == Problem.Kind.INTERNAL) {
        throw e;
      }
      log.accept(what + " was refused: " + e.getMessage());
      // It may have begun all the same.
      Optional.ofNullable(Outages.outlast(region::status).rollout())
          .ifPresent(last -> region.follow(last, any -> {}));
      return false;
    }
  }
}
