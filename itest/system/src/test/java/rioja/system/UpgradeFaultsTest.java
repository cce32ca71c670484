package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.client.UpgradeClient;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.fabric.DeviceName;
import rioja.twin.Stats;

/** Bad releases, and bad luck with good ones. */
@Tag("long")
class UpgradeFaultsTest extends Upgrading {
  private static final String LAUNCHER =
      "runtime/launcher/src/main/java/rioja/launcher/Launcher.java";
  private static final String CPS_DRIVER =
      "bundles/fabric/switch-cps/src/main/java/rioja/driver/cps/CpsDriver.java";
  private static final String LAUNCHER_START = "SLF4JBridgeHandler.install();";

  @Test
  void aBundleThatFailsToResolveOrHangsIsRolledBackAndOneThatCannotLeadHandsBack()
      throws Exception {
    up(Sites.USUAL);
    ChassisStatus roles = roles();
    List<Long> pids = pids();
    Stats before = lab.stats();

    assertFails(
        "1.0.0", Forge.from(home, NMS).header("Import-Package", "no.such.thing"), "no.such.thing");
    assertFails(
        "1.0.1",
        Forge.from(home, NMS).onStart("Thread.sleep(Long.MAX_VALUE);"),
        "still starting rioja.nms");
    assertFails(
        "1.0.2-unused",
        Forge.from(home, "rioja.routing.astar").withoutClasses(),
        "it rolled back: rioja.routing.astar");
    assertThat(pids()).isEqualTo(pids);
    assertFails(
        "1.0.2",
        Forge.from(home, NMS)
            .onStart(
                "while (context != null) new java.util.concurrent.Semaphore(0).acquireUninterruptibly();"),
        "still starting rioja.nms");
    assertThat(pids()).isNotEqualTo(pids);
    awaitAllRun(2, factoryVersion());
    InTheLab.eventually(() -> assertThat(roles()).isEqualTo(roles));
    InTheLab.eventually(() -> assertThat(alarms()).contains("upgrade-failed region"));

    assertFails(
        "1.0.3",
        Forge.from(home, "rioja.driver.cps")
            .compile(
                Forge.source(CPS_DRIVER, "Match.EXACT", "Match.NONE")
                    .replaceAll("import org.osgi.*|@Component", "")),
        "does not work as primary");
    assertThat(roles().primary()).isEqualTo(roles.primary());

    awaitAllRun(2, factoryVersion());
    assertNoRouteChangedSince(before);
  }

  @Test
  void aNewLauncherRestartsTheJvmAndABrokenOneFallsBackAfterThreeBoots() throws Exception {
    up(Sites.USUAL);
    Stats before = lab.stats();
    Path good = release("1.0.0", launcher("System.err.println(\"a new launcher\");"));
    assertThat(rioja.ok("upgrade plan", good))
        .contains("The JVM restarts", "lib/rioja.launcher.jar");

    rioja.ok("upgrade apply --in-place", good);

    assertThat(SharedLab.CONTROLLERS)
        .allSatisfy(board -> assertThat(log(board)).contains("a new launcher"));
    String standby = roles().standby().text();
    Path bad = release("1.1.0", launcher("if (true) throw new Error(\"no good\");"));
    assertThat(rioja.run("upgrade apply", bad).exits(1).out()).contains("in 3 boots");
    assertThat(log(standby).lines()).filteredOn(line -> line.contains("no good")).hasSize(3);
    awaitAllRun(2, "1.0.0");
    assertNoRouteChangedSince(before);
  }

  @Test
  void aBundleThatThrowsOrHangsAsItStopsCanStillBeReplaced() throws Exception {
    up(Sites.USUAL);
    String standby = roles().standby().text();
    List<String> stops =
        List.of(
            "throw new Exception();",
            "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();",
            "");

    for (int n = 0; n < stops.size(); n++) {
      Path bundle = Forge.blank(home, "stubborn").activator("", stops.get(n)).jar();
      rioja.ok("upgrade apply --deadline 45s --boards " + standby, release("1.0." + n, bundle));
    }

    assertThat(log(standby)).contains("stubborn did not stop cleanly", "still stopping stubborn");
  }

  @Test
  void u4_whatWasAcknowledgedIsThereAfterEveryProcessIsKilled() throws Exception {
    up(Sites.USUAL);
    UpgradeClient client = lab.client().upgrades();
    List<UpgradeClient.Uploaded> uploads = new ArrayList<>();
    for (int n = 0; n < 3; n++) {
      uploads.add(client.upload(release("1.0." + n, successor(NMS))));
    }
    rioja.ok("upgrade apply", home.resolve("rioja-1.0.0.jar"));

    List<CompletableFuture<Rollout>> rivals =
        uploads.subList(1, 3).stream()
            .map(
                upload ->
                    CompletableFuture.supplyAsync(
                        () -> upload.apply(List.of(), UpgradeOptions.DEFAULT),
                        work -> new Thread(work).start()))
            .toList();
    List<Rollout> accepted =
        rivals.stream()
            .flatMap(
                rival ->
                    rival.thenApply(Stream::of).exceptionally(refusal -> Stream.empty()).join())
            .toList();
    List<String> all = List.of("c0/ctl0", "c0/ctl1", "etcd");
    all.forEach(lab::kill);
    all.forEach(lab::start);

    assertThat(accepted).hasSize(1);
    awaitAllRun(2, accepted.get(0).steps().get(0).to().version());
    rioja.ok("upgrade status --follow");
  }

  @Test
  void u5_aBoardWithTornFilesBootsAWholeReleaseAndReportsTheRepair() throws Exception {
    up(Sites.USUAL);
    rioja.ok("upgrade apply", release("1.0.0", successor(NMS)));
    rioja.ok("upgrade apply", release("2.0.0", successor("rioja.site")));
    String standby = roles().standby().text();
    rioja.ok("feature remove cnms", standby);
    Path data = lab.files().data(new DeviceName(standby));
    lab.kill(standby);
    try (Stream<Path> files = Files.walk(data)) {
      // The cache's jars are links to those of the slots, of which one is to stay whole.
      for (Path file :
          files.filter(each -> Files.isRegularFile(each, LinkOption.NOFOLLOW_LINKS)).toList()) {
        if (!data.relativize(file).toString().matches("slots/a/.*|bundle-cache/links/.*")) {
          Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
        }
      }
    }

    after("lab start " + standby);

    InTheLab.eventually(
        () ->
            assertThat(rioja.ok("alarms"))
                .contains("slot b was given up", "features.json is damaged", "it runs 1.0.0"));
    rioja.ok("upgrade apply", home.resolve("rioja-2.0.0.jar"));
    awaitAllRun(2, "2.0.0");
    InTheLab.eventually(() -> assertThat(alarms()).isEmpty());
  }

  @Test
  void u7_aCanaryThatGoesSilentStopsTheRolloutWhichOutlastsItsCnms() throws Exception {
    up(Sites.PAIR);
    String canary = status().chassis().get(1).standby().text();
    // It freezes its own JVM, but only the first time.
    Path once = home.resolve("once");
    String freeze =
        "if (new java.io.File(\"%s\").createNewFile()) new ProcessBuilder(\"sh\", \"-c\", \"kill -STOP \" + ProcessHandle.current().pid()).start().waitFor();";
    Path archive = release("1.0.0", Forge.from(home, NMS).onStart(freeze.formatted(once)).jar());

    Outcome outcome =
        rioja.run("upgrade apply --canary c1 --deadline 60s --soak 1h", archive).exits(1);

    assertThat(outcome.out()).contains(canary + ": it was silent at the deadline");
    awaitAllRun(3, factoryVersion());
    assertThat(upgradeStatus().rollout().steps()).filteredOn(step -> step.attempt() > 0).hasSize(1);

    lab.kill(canary);
    lab.start(canary);
    rioja.ok("upgrade resume --no-wait");
    InTheLab.eventually(() -> assertThat(rioja.ok("upgrade status")).contains("running: 2 of 4"));
    assertThat(rioja.ok("upgrade pause")).contains("paused");
    assertThat(rioja.run("upgrade apply", archive).exits(1).err()).contains("abort");
    assertThat(rioja.ok("upgrade abort")).contains("aborted");

    rioja.ok("upgrade apply --canary c1 --soak 0s --no-wait", archive);
    String cnms = status().cnms().text();
    lab.kill(cnms);
    InTheLab.eventually(() -> assertThat(status().cnms()).isNotNull().doesNotHaveToString(cnms));
    lab.start(cnms);
    rioja.ok("upgrade status --follow");
    awaitAllRun(4, "1.0.0");
  }

  private void assertFails(String version, Forge bundle, String cause) throws IOException {
    assertThat(
            rioja
                .run("upgrade apply --deadline 45s", release(version, bundle.jar()))
                .exits(1)
                .out())
        .contains(cause);
  }

  private Path launcher(String statement) throws IOException {
    return Forge.from(home, "rioja.launcher")
        .compile(Forge.source(LAUNCHER, LAUNCHER_START, LAUNCHER_START + statement))
        .jar();
  }
}
