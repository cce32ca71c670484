package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.grid.jobs.Migration;
import rioja.lab.LabPlan;
import rioja.lab.host.Patience;

@Tag("long")
class GridAgentsTest extends OnTheGrid {
  /** Several times what etcd takes in one request. */
  private static final int LARGE = 4 * 1024 * 1024;

  @Override
  LabPlan plan() {
    return LabPlan.of("site.yaml", Sites.LONE)
        .withWorkers(2)
        .with("rioja.agency.lingerMillis=1000")
        .with("w0:rioja.agency.endpoint=c0/s0/ep0")
        .with("w1:rioja.agency.endpoint=c0/s3/ep0");
  }

  @Test
  void aJobRunsNearItsData() {
    Map.of("c0/s1/ep0", "w0", "c0/s2/ep0", "w1")
        .forEach(
            (endpoint, nearest) -> {
              Submitted job =
                  Submitted.by(rioja, "primes --from 1 --to 1e8 --nodes 1 --near", endpoint);
              assertThat(job.result().get("count").asLong()).isEqualTo(5_761_455);
              assertThat(job.show().parts())
                  .extracting(part -> part.agency().text())
                  .containsOnly(nearest);
            });
  }

  @Test
  void anAgentMovesToItsData() throws IOException {
    Files.writeString(lab.agencyData("w0").resolve("a.log"), "ERROR one\nfine\n");
    Files.writeString(lab.agencyData("w1").resolve("b.log"), "ERROR two\nERROR three\n");

    Submitted job = Submitted.by(rioja, "search --text ERROR --files w1:b.log,w0:a.log --nodes 1");

    assertThat(job.result().get("count").asInt()).isEqualTo(3);
    assertThat(job.moves()).contains(Migration.Reason.ASKED);
  }

  @Test
  void aRunningJobKeepsItsVersionEvenOnABoardThatHasTheNewOne() throws IOException {
    Submitted old = probe.submitUntilHalfway();
    String from = old.agencies().get(0);
    Probe next = Probe.in(lab.home());
    next.publish("second");
    Submitted young = next.submitUntilHalfway();

    rioja.ok("agency drain", from);
    next.open("halfway");
    assertThat(young.result().get("edition").asText()).isEqualTo("second");
    probe.open("halfway");

    assertThat(old.result().get("edition").asText()).isEqualTo("first");
    assertThat(old.result().get("sum").asLong()).isEqualTo(Probe.SUM);
    assertThat(old.moves()).contains(Migration.Reason.DRAINED);
  }

  @Test
  void aLargeAgentCheckpointAndResultOutlastTheirBoard() throws IOException {
    byte[] ballast = new byte[LARGE];
    new Random(1).nextBytes(ballast);
    assertThat(probe.publish(probe.forge("large").resource("ballast", ballast).jar()).bytes())
        .isGreaterThan(LARGE);
    Submitted job = probe.submitUntilHalfway("--padding", LARGE);

    lab.kill(job.agencies().get(0));
    probe.open("halfway");

    JsonNode result = job.result();
    assertThat(result.get("sum").asLong()).isEqualTo(Probe.SUM);
    assertThat(result.get("padding").asText().length()).isEqualTo(LARGE);
    assertThat(job.show().parts().get(0).migrations())
        .extracting(Migration::position)
        .contains(Probe.HALF);
  }

  @Test
  void anUnusedAgentIsRemovedWithItsClassLoader() throws Exception {
    Submitted job = probe.submitUntilHalfway();
    String agency = job.agencies().get(0);
    assertThat(holdsTheProbe(agency)).isTrue();

    probe.open("halfway");
    job.result();

    Awaitility.await()
        .pollInterval(Duration.ofSeconds(1))
        .atMost(Patience.LIMIT)
        .until(() -> !holdsTheProbe(agency));
    assertThat(probe.submit().result().get("sum").asLong()).isEqualTo(Probe.SUM);
  }

  /** The histogram counts what a full collection leaves. */
  private boolean holdsTheProbe(String worker) throws IOException, InterruptedException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    ProcessBuilder histogram =
        new ProcessBuilder(
            jcmd.toString(), lab.process(worker).pid().toString(), "GC.class_histogram");
    return Cli.outcome(histogram.start()).exits(0).out().contains(Probe.CLASS);
  }
}
