package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceName;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.hub.LabFiles;
import rioja.packaging.Archives;
import rioja.platform.tls.Credentials;

/** U6: wrong clocks, renewals and a new CA. */
@Tag("long")
class CertificatesTest extends Upgrading {
  /** Shifts the wall clock of the process that loads it. */
  private static final String CLOCK_SHIM =
      """
      #define _GNU_SOURCE
      #include <dlfcn.h>
      #include <time.h>
      int clock_gettime(clockid_t clock, struct timespec *now) {
        static int (*real)(clockid_t, struct timespec *);
        if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
        int result = real(clock, now);
        if (clock == CLOCK_REALTIME) now->tv_sec += %dL;
        return result;
      }
      """;

  @Test
  void boardsAt1970AndFarAheadElectJoinAndUpgradeButTakeNothingUnsigned() throws Exception {
    up(Sites.USUAL);
    SharedLab.CONTROLLERS.forEach(lab::kill);
    try (Child behind = boardWithClock("c0/ctl0", Instant.ofEpochSecond(60));
        Child ahead = boardWithClock("c0/ctl1", Instant.parse("2090-01-01T00:00:00Z"))) {
      List.of(behind, ahead).forEach(Child::start);
      settle();
      InTheLab.eventually(
          () ->
              assertThat(alarms())
                  .containsExactlyInAnyOrder("clock-wrong c0/ctl0", "certificate-expired c0/ctl1"));
      Path archive = release("1.0.0", successor(NMS));
      Map<String, byte[]> entries = Archives.read(archive);
      entries.keySet().removeIf(name -> name.startsWith("META-INF/"));

      assertThat(
              rioja
                  .run("upgrade apply", Archives.write(entries, home.resolve("unsigned.jar")))
                  .exits(2)
                  .err())
          .contains("not signed");
      rioja.ok("upgrade apply", archive);

      awaitAllRun(2, "1.0.0");
      assertThat(behind.log()).content().contains("1970-01-01", greeting(NMS));
      assertThat(ahead.log()).content().contains("2090-01-01", greeting(NMS));
    }
  }

  @Test
  void certificatesAreRenewedAndTheCaIsRotatedWithNoBoardRestarted() throws Exception {
    up(Sites.USUAL);
    LabFiles files = lab.files();
    List<Long> boards =
        SharedLab.CONTROLLERS.stream().map(board -> lab.process(board).pid()).toList();
    issue("board c0/ctl0 --days 20", files.credentials(new DeviceName("c0/ctl0")));
    issue("etcd etcd --days 20", files.etcdCredentials());
    lab.kill("etcd");
    lab.start("etcd");
    InTheLab.eventually(
        () ->
            assertThat(alarms())
                .containsOnly("certificate-expiring c0/ctl0", "certificate-expiring etcd"));
    Path signedByOld = release("2.0.0");

    rioja.ok("pki rotate --dir", files.authority());
    issue("release lab", files.signer());
    rioja.ok("upgrade apply", release("1.0.0", successor(NMS)));
    for (int pass = 0; pass < 2; pass++) {
      SharedLab.CONTROLLERS.forEach(
          board -> issue("board " + board, files.credentials(new DeviceName(board))));
      issue("etcd etcd", files.etcdCredentials());
      if (pass == 0) {
        rioja.ok("upgrade plan", signedByOld);
        rioja.ok("pki rotate --finish --dir", files.authority());
      }
    }
    lab.kill("etcd");
    Cli renewed =
        new Cli(
            Map.of(
                "RIOJA_HOME",
                home.toString(),
                "RIOJA_CA",
                files.authority().resolve(Credentials.AUTHORITIES).toString()));
    lab.start("etcd");
    rioja = renewed;

    InTheLab.eventually(() -> assertThat(alarms()).isEmpty());
    assertThat(rioja.run("upgrade apply", signedByOld).exits(2).err())
        .contains("not from this site's CA");
    rioja.ok("upgrade apply", release("3.0.0"));
    assertThat(SharedLab.CONTROLLERS).map(board -> lab.process(board).pid()).isEqualTo(boards);
  }

  private void issue(String what, Path out) {
    rioja.ok(
        "pki issue " + what + " --host 127.0.0.1 --dir", lab.files().authority(), "--out", out);
  }

  private Child boardWithClock(String board, Instant now) throws Exception {
    Path source =
        Files.writeString(
            Files.createTempFile(home, "clock", ".c"),
            CLOCK_SHIM.formatted(Duration.between(Instant.now(), now).toSeconds() + 1));
    Cli.outcome(
            new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", source + ".so", source.toString())
                .start())
        .exits(0);
    Child child =
        new Child(
            board,
            List.of(Release.locate().board().toString(), lab.boardFile(board).toString()),
            Path.of(source + ".log"));
    child.environment().putAll(Map.of("LD_PRELOAD", source + ".so", "TZ", "UTC"));
    return child;
  }
}
