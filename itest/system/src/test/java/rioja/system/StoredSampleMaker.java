package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import rioja.client.GridClient;
import rioja.coordination.lock.LockName;
import rioja.fabric.LinkMode;
import rioja.grid.jobs.AgentName;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.packaging.Archives;
import rioja.platform.BoardName;

/** Uses a lab as operators would, and saves all that it stored as a new set of samples. */
@EnabledIfSystemProperty(named = "samples", matches = ".+")
class StoredSampleMaker extends Upgrading {
  private static final String SITE =
      """
      format: 1
      idSize: 16
      linkMode: 2x 5 Gbaud
      routing: on-demand
      boards:
        processor:
          endpoints: {ep0: {id: 0, label: Processor}}
          connectors: {a: ep0}
      templates:
        box:
          switches: {sw0: {chip: CPS-1848, ports: 0..5}}
          controllers: {ctl0: 0x00}
          slots: {s0..3: {board: processor, base: 0x10, step: 8}}
          links: [[sw0:0..3, s0..3/a], [sw0:4, ctl0]]
      chassis:
        c0..1: {template: box, number: 1}
      fibres: [[c0/sw0:5, c1/sw0:5]]
      networks:
        declared: {members: [c1/s0, c1/s1], bandwidth: 1Gbps}
      """;

  private final StoredSamples samples =
      new StoredSamples(StoredSamples.ALL.resolve(System.getProperty("samples")));

  @Test
  void make() throws IOException {
    Files.createDirectories(StoredSamples.ALL);
    Files.createDirectory(samples.folder());
    up(LabPlan.of("site.yaml", SITE).withWorkers(1).with("rioja.agency.checkpointMillis=500"));
    upgrade();
    configure();
    compute();
    settle();
    rioja.ok("backup", samples.backup());
    Files.writeString(samples.topology(), rioja.ok("topology"));
    leaveWorkForEtcd();
    save();
  }

  private void upgrade() throws IOException {
    Path release = home.resolve("release.jar");
    Path engine =
        Archives.restamp(
            Release.locate().jar("rioja.routing.astar"), "9.0.0", home.resolve("engine.jar"));
    rioja.ok("release build --version 9.0.0 --add", engine, "--out", release);
    rioja.ok("upgrade apply --soak 1s --boards c0/ctl0", release);
    rioja.ok("feature add grid c0/ctl0");
    rioja.ok("feature remove grid c0/ctl0");
  }

  private void configure() throws IOException {
    Files.writeString(samples.site(), SITE.replace("Processor", "Prozessor für Radar"));
    settle();
    rioja.ok("apply", samples.site());
    rioja.ok("user add olga --role operator");
    rioja.ok("port disable c0/sw0:3");
    rioja.ok("route add c0/s2/ep0 c1/s2/ep0");
    rioja.ok("network create video --members c0/s0,c1/s3 --bandwidth 2Gbps --priority 80");
    rioja.ok("locks provider quorum");
    lab.client().locks().acquire(new LockName("sample"), "olga", null).close();
  }

  /** One job ends, and one is left with a checkpoint. */
  private void compute() {
    GridClient grid = lab.client().grid();
    rioja.ok("job submit primes --from 1 --to 1000 --list --wait");
    JobId primes =
        grid.submit(JobRequest.of(new AgentName("primes"), Map.of("from", "1", "to", "1e13"))).id();
    InTheLab.eventually(() -> assertThat(grid.job(primes).done()).isPositive());
    rioja.ok("agency drain w0");
    lab.kill("w0");
  }

  /** Events and audit entries reach a file only while etcd is away. */
  private void leaveWorkForEtcd() {
    lab.kill("etcd");
    lab.degrade("c0/sw0:1", new LinkMode(1, 5));
    rioja.run("port disable c0/sw0:2").exits(1);
    Path events = lab.files().data(new BoardName("c0/ctl0")).resolve("events.json");
    InTheLab.eventually(() -> assertThat(events).content().contains("link-degraded"));
  }

  private void save() throws IOException {
    for (String board : StoredSamples.BOARDS) {
      lab.kill(board);
      StoredSamples.copyLocalFiles(lab.files().data(new BoardName(board)), samples.data(board));
    }
    Path slot = Path.of("slots", "a");
    StoredSamples.copyLocalFiles(
        lab.files().data(new BoardName("c0/ctl0")).resolve(slot),
        samples.data("c0/ctl0").resolve(slot));
    lab.start("etcd");
    // What is leased ends with its board, and so is never met by a later release's cold start.
    InTheLab.eventually(
        () ->
            assertThat(lab.keys(""))
                .noneMatch(
                    entry -> entry.key().matches("/(BOX|CNMS)/.*|.*/(boards|peers|present)/.*")));
    Files.write(
        samples.etcd(),
        lab.keys("").stream().map(entry -> entry.key() + "\t" + entry.value()).toList());
  }
}
