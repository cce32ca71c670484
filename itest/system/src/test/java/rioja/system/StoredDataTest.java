package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.client.Https;
import rioja.cluster.records.Backup;
import rioja.grid.jobs.JobView;
import rioja.http.documents.Backups;
import rioja.lab.LabPlan;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Directories;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;

/** Real boards start on what earlier releases stored. Each source is tried without the others. */
@Tag("long")
class StoredDataTest extends InARegion {
  private static final String PAPERS = "enrolments.json";

  @ParameterizedTest
  @MethodSource("rioja.system.StoredSamples#all")
  void boardsGoOnFromTheRecordsTheLocalFilesOrABackup(StoredSamples samples) throws IOException {
    up(LabPlan.of(samples.site()));

    fromEtcdAlone(samples);
    fromLocalFilesAlone(samples);
    fromTheBackupAlone(samples);
  }

  private void fromEtcdAlone(StoredSamples samples) throws IOException {
    blank();
    for (EtcdKeys.Entry entry : samples.records("")) {
      etcd("put", entry.key(), "value", entry.value());
    }
    for (String board : StoredSamples.BOARDS) {
      // This lab has other certificates, so without that one file its boards would be spares.
      Path data = Files.createDirectories(lab.files().data(new BoardName(board)));
      Files.copy(samples.data(board).resolve(PAPERS), data.resolve(PAPERS));
      lab.start(board);
    }

    assertConfigured(samples);
    assertThat(status().chassis().get(0).term().number()).isGreaterThan(term(samples));
    assertThat(rioja.ok("events")).contains("board-upgraded");
    assertThat(rioja.ok("audit")).contains("POST /users/olga");
    assertThat(rioja.ok("upgrade status --json")).contains("9.0.0");
    assertThat(rioja.ok("locks provider")).contains("quorum");
    assertThat(rioja.ok("agent list")).contains("primes", "search");
    assertThat(rioja.ok("agency list")).contains("w0");
    List<JobView> jobs = lab.client().grid().jobs();
    assertThat(lab.client().grid().result(jobs.get(0).id(), false))
        .contains("\"count\": 168", "997]");
    assertThat(jobs.get(1).done()).isPositive();
  }

  private void fromLocalFilesAlone(StoredSamples samples) throws IOException {
    blank();
    lab.kill("etcd");
    for (String board : StoredSamples.BOARDS) {
      StoredSamples.copyLocalFiles(samples.data(board), lab.files().data(new BoardName(board)));
      lab.start(board);
    }

    rioja.ok("wait --chassis c0 --timeout 2m");
    assertThat(rioja.ok("nodes --chassis c0")).contains("Prozessor für Radar");
    assertThat(rioja.ok("user list")).contains("olga");

    lab.start("etcd");

    InTheLab.eventually(
        () -> {
          assertThat(rioja.ok("events")).contains("link-degraded");
          assertThat(rioja.ok("audit")).contains("c0/sw0:2");
          assertThat(rioja.ok("network list")).contains("video");
          assertThat(rioja.ok("locks provider")).contains("quorum");
        });
  }

  private void fromTheBackupAlone(StoredSamples samples) throws IOException {
    blank();
    StoredSamples.BOARDS.forEach(lab::start);

    InTheLab.eventually(() -> rioja.ok("restore", samples.backup()));

    assertConfigured(samples);
  }

  private void assertConfigured(StoredSamples samples) throws IOException {
    Backup saved = Backups.read("the sample", Files.readString(samples.backup()));
    InTheLab.eventually(
        () -> {
          settle();
          assertThat(Backups.read("a new backup", rioja.ok("backup"))).isEqualTo(saved);
          assertThat(lab.client().networks().list())
              .extracting(network -> network.name() + " " + network.state())
              .containsExactly("declared ACTIVE", "video ACTIVE");
          rioja.ok("trace c0/s2/ep0 c1/s2/ep0");
          rioja.ok("diff", samples.topology());
        });
  }

  private static long term(StoredSamples samples) throws IOException {
    String record = samples.records("/rioja/roles/c0/term").get(0).value();
    return Outcome.JSON.readTree(record).required("term").asLong();
  }

  /** Leaves nothing in the boards, the switches or etcd. */
  private void blank() throws IOException {
    for (String board : StoredSamples.BOARDS) {
      lab.kill(board);
      Directories.delete(lab.files().data(new BoardName(board)));
    }
    List.of("c0", "c1").forEach(lab::reset);
    etcd("deleterange", "/", "range_end", "0");
  }

  private void etcd(String verb, String key, String field, String value) throws IOException {
    HttpURLConnection call =
        Https.toEtcd(Credentials.in(lab.files().client()))
            .open(URI.create(lab.process("etcd0").url() + "/v3/kv/" + verb));
    call.setDoOutput(true);
    Outcome.JSON.writeValue(
        call.getOutputStream(), Map.of("key", key.getBytes(UTF_8), field, value.getBytes(UTF_8)));
    call.getInputStream().close();
  }
}
