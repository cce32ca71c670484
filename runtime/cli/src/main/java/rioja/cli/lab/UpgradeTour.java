package rioja.cli.lab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rioja.cluster.upgrade.Rollout;
import rioja.lab.Lab;
import rioja.lab.ProcessStatus;
import rioja.lab.Release;
import rioja.packaging.Archives;
import rioja.twin.Stats;

/** The demo's last chapters: a good release, and a broken one. */
final class UpgradeTour {
  private static final String ENGINE = "rioja.routing.balanced";

  private final Lab lab;
  private final Narrator narrator;
  private final Path engine;

  UpgradeTour(Lab lab, Narrator narrator) throws IOException {
    this.lab = lab;
    this.narrator = narrator;
    engine = lab.files().scratch().resolve("engine.jar");
  }

  void take() throws IOException {
    Stats before = lab.stats();
    List<ProcessStatus> processes = lab.processes();
    upgradeTheEngine();
    tryABrokenRelease();
    narrator.check(lab.processes().equals(processes), "no process restarted");
    narrator.check(lab.stats().since(before).routeChanges() == 0, "no route changed");
    narrator.say("All of it went over TLS, and each change was written down.");
    narrator.run("audit --limit 4");
  }

  private void upgradeTheEngine() throws IOException {
    narrator.chapter(
        "A live upgrade",
        "A signed release brings the routing engine as version 2. Chassis c0 is the canary.");
    Archives.restamp(Release.locate().jar(ENGINE), "2.0.0", engine);
    Path release = build("2.0.0");
    narrator.run("upgrade plan", release);
    narrator.run("upgrade apply --soak 1s", release);
    narrator.check(allRunEngine2(), "all four controllers run the new engine");
  }

  private void tryABrokenRelease() throws IOException {
    narrator.chapter("A broken release", "In this one, the engine's classes are missing.");
    Map<String, byte[]> entries = Archives.read(Archives.restamp(engine, "3.0.0", engine));
    entries.keySet().removeIf(name -> name.endsWith(".class"));
    Archives.write(entries, engine);
    narrator.runToFail("upgrade apply", build("3.0.0"));
    Rollout rollout = Objects.requireNonNull(lab.client().upgrades().status().rollout());
    narrator.check(
        rollout.failures().size() == 1
            && rollout.steps().stream().filter(step -> step.attempt() > 0).count() == 1,
        "one standby tried it, and no other board was touched");
    narrator.check(allRunEngine2(), "it has rolled back by itself");
  }

  private Path build(String version) {
    Path release = engine.resolveSibling("rioja-" + version + ".jar");
    narrator.run("release build --version " + version, "--add", engine, "--out", release);
    return release;
  }

  private boolean allRunEngine2() {
    return lab.client().upgrades().bundles(List.of()).boards().stream()
            .flatMap(board -> board.bundles().stream())
            .filter(
                bundle ->
                    bundle.name().equals(ENGINE)
                        && bundle.active()
                        && bundle.version().equals("2.0.0"))
            .count()
        == lab.context().boards().size();
  }
}
