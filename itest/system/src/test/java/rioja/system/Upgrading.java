package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import rioja.client.Context;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.fabric.DeviceName;
import rioja.lab.LabPlan;
import rioja.lab.ProcessStatus;
import rioja.lab.Release;
import rioja.launcher.api.Flash;
import rioja.twin.Stats;

/** A test that builds releases and applies them to a lab of its own. */
abstract class Upgrading extends InARegion {
  static final String NMS = "rioja.nms";

  final void up(String site) {
    up(LabPlan.of("site.yaml", site).with("rioja.updater.steadyMillis=0"));
  }

  /** JUnit would warn of each link that leads from a depot to the factory's release. */
  @AfterEach
  final void removeTheDepots() throws IOException {
    for (Context.Address board : lab.context().boards()) {
      Flash.DEVICE.delete(lab.files().data(new DeviceName(board.name().text())).resolve("depot"));
    }
  }

  final Path release(String version, Object... additions) {
    Path archive = home.resolve("rioja-" + version + ".jar");
    Stream<Object> added = Stream.of(additions).flatMap(each -> Stream.of("--add", each));
    rioja.ok(
        "release build --version " + version + " --out",
        Stream.concat(Stream.of(archive), added).toArray());
    return archive;
  }

  /** One of the release's bundles, which now says in the board's log that it starts. */
  final Path successor(String bundle) throws IOException {
    return Forge.from(home, bundle)
        .onStart("System.err.println(\"" + greeting(bundle) + "\");")
        .jar();
  }

  static String greeting(String bundle) {
    return "new code runs in " + bundle + "!";
  }

  final String log(String board) {
    return contentOf(new File(lab.process(board).log()));
  }

  final UpgradeStatus upgradeStatus() {
    return rioja.json(UpgradeStatus.class, "upgrade status");
  }

  /** Waits until so many boards report, and all of them this version. */
  final void awaitAllRun(int boards, String version) {
    InTheLab.eventually(
        () ->
            assertThat(upgradeStatus().boards())
                .hasSize(boards)
                .allMatch(report -> report.release().version().equals(version)));
  }

  final String factoryVersion() {
    return contentOf(Release.locate().directory().resolve("VERSION").toFile()).strip();
  }

  final ChassisStatus roles() {
    return status().chassis().get(0);
  }

  final List<Long> pids() {
    return lab.processes().stream().map(ProcessStatus::pid).toList();
  }

  final List<String> alarms() {
    return rioja.items(RaisedAlarm.class, "alarms").stream()
        .map(alarm -> alarm.kind() + " " + alarm.subject())
        .toList();
  }

  final void assertNoRouteChangedSince(Stats before) {
    Stats since = lab.stats().since(before);
    assertThat(List.of(since.routeChanges(), since.portResets())).containsOnly(0L);
  }
}
