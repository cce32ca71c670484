package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.cluster.records.Backup;
import rioja.cluster.store.RecordFormat;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.core.Progress;
import rioja.http.documents.Backups;
import rioja.lab.Release;
import rioja.launcher.api.Flash;
import rioja.launcher.api.ReleaseManifest;
import rioja.launcher.slots.Slot;

/** Opens what earlier releases stored, as far as that needs no board. */
class StoredFilesTest {
  private static final String ALL = "rioja.system.StoredSamples#all";

  @TempDir private Path home;

  @ParameterizedTest
  @MethodSource(ALL)
  void theSiteTheTopologyAndTheBackupAgree(StoredSamples samples) throws IOException {
    Backup backup = Backups.read("the sample", Files.readString(samples.backup()));

    assertThat(backup.revisions()).hasSize(2);
    assertThat(backup.revisions().get(1).text()).isEqualTo(Files.readString(samples.site()));
    assertThat(
            Cli.in(home)
                .run("diff", samples.site(), samples.topology())
                .exits(1)
                .out()
                .lines()
                .skip(1))
        .as("only the disabled port differs")
        .isNotEmpty()
        .allMatch(line -> line.contains("c0/s3/ep0"));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void aSlotIsStillCommittedAndItsFormatsAreStillRead(StoredSamples samples) throws IOException {
    Path slot = samples.data("c0/ctl0").resolve("slots/a");
    ReleaseManifest manifest = ReleaseManifest.of(slot);

    assertThat(new Slot(slot, Flash.DEVICE).mark().orElseThrow().attempt().state())
        .hasToString("COMMITTED");
    assertThat(manifest.version()).isEqualTo("9.0.0");
    assertThat(ReleaseManifest.of(Release.locate().directory()).reads())
        .containsAll(manifest.writes());
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void todaysAgentGoesOnFromTheCheckpoint(StoredSamples samples) throws Exception {
    String record = samples.records(Keys.PARTS).get(0).value();
    Progress saved = new RecordFormat().read(record, Part.class).orElseThrow().progress();
    Checkpoint checkpoint =
        new Checkpoint(
            saved.checkpoint().version(),
            Base64.getDecoder().decode(saved.checkpoint().content().inline()));
    URL jar = Release.locate().directory().resolve("agents/rioja.agent.primes.jar").toUri().toURL();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar})) {
      Agent agent =
          (Agent) loader.loadClass("rioja.agent.primes.Primes").getConstructor().newInstance();
      long end = saved.position() + 1000;

      assertThat(count(agent, Optional.of(checkpoint), saved.position(), end))
          .isEqualTo(count(agent, Optional.empty(), saved.from(), end));
    }
  }

  @Test
  void everyFormatThatIsWrittenHasASample() throws IOException {
    List<String> sampled = new ArrayList<>();
    for (StoredSamples each : StoredSamples.all()) {
      sampled.addAll(ReleaseManifest.of(each.data("c0/ctl0").resolve("slots/a")).writes());
    }

    assertThat(sampled).containsAll(ReleaseManifest.of(Release.locate().directory()).writes());
  }

  private static String count(Agent agent, Optional<Checkpoint> resumed, long from, long end)
      throws IOException {
    Arguments job = new Arguments(Map.of("from", "1", "to", "1e13"));
    Worker worker = agent.start(job, new Host("w0", Optional.empty()), resumed);
    for (long position = from; position < end; ) {
      position = ((Step.Reached) worker.advance(position, end)).position();
    }
    return agent.merge(job, List.of(worker.checkpoint()));
  }
}
