package rioja.cli.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.Release;
import rioja.lab.host.Loopback;
import rioja.lab.host.Ports;
import rioja.packaging.Authority;
import rioja.packaging.Identity;
import rioja.packaging.Posting;
import rioja.platform.BoardName;
import rioja.platform.tls.Purpose;
import rioja.site.SiteFiles;

/** A flashed board's files, under a model of what the kernel shows. No etcd runs. */
class DoctorTest {
  @TempDir private Path system;
  private final Ports ports = new Ports();
  private Path device;
  private Path identity;

  @BeforeEach
  void flash() throws IOException {
    String site = Files.readString(Release.locate().example("two-boards"));
    Posting posting =
        Posting.of(
                new BoardName("c0/ctl1"),
                new SiteFiles().readToFlash("site", site),
                Optional.empty())
            .withEtcdAt(List.of(Loopback.secureUrl(ports.tcp())));
    Identity board = new Identity(posting, system);
    identity = Files.createDirectory(system.resolve("identity"));
    device = write("rio_mport0", "");
    ObjectNode file = board.boardFile(List.of("linux", "nms"));
    Identity.settings(file, "rioja.mport.linux").put("device", device.toString());
    board.describe(file, Optional.of(site), false, identity);
    board.certify(
        Authority.in(system.resolve("pki")).init(), List.of(), Duration.ofDays(90), identity);
    write("sys/class/rapidio_port/rapidio0/sys_size", "0\n");
  }

  @AfterEach
  void freeThePort() {
    ports.close();
  }

  @Test
  void onlyTheMissingEtcdIsWrong() throws IOException {
    assertThat(examine(Instant.now()))
        .extracting(Finding::check)
        .containsExactly(
            "settings", "device", "id-size", "rio-scan", "certificates", "clock", "etcd", "disk");
    assertThat(faults(Instant.now())).singleElement().asString().contains("does not answer");
  }

  @Test
  void eachFaultOfTheAdapterIsNamedWithItsRemedy() throws IOException {
    write("sys/module/rio_scan/refcnt", "0\n");
    write("sys/class/rapidio_port/rapidio0/sys_size", "1\n");
    Files.setPosixFilePermissions(device, PosixFilePermissions.fromString("r--r--r--"));

    assertThat(faults(Instant.now()).toString())
        .contains("udev rule", "idSize: 16", "blacklist rio-scan");
    Files.delete(device);
    assertThat(faults(Instant.now()).toString()).contains("modprobe rio_mport_cdev");
  }

  @Test
  void aWrongClockAndOldOrDamagedCertificatesAreFound() throws IOException {
    assertThat(faults(Instant.EPOCH).toString()).contains("timedatectl");
    assertThat(faults(Instant.now().plus(Duration.ofDays(70))).toString())
        .contains("they expire at");

    write("identity/identity.pem", "torn");
    assertThat(faults(Instant.now()).toString()).contains("unusable", "rioja pki issue board");
  }

  @Test
  void aWrongFileIsTheOnlyFinding() throws IOException {
    write("identity/board.json", "{");

    assertThat(examine(Instant.now())).extracting(Finding::check).containsExactly("settings");
  }

  @Test
  void etcdsOwnCertificatesAreCheckedToo() throws IOException {
    Authority.in(system.resolve("pki"))
        .issue(
            Purpose.ETCD,
            new BoardName("c0/ctl1"),
            List.of("localhost"),
            Duration.ofDays(9),
            identity.resolve("etcd"));

    assertThat(faults(Instant.now()).toString()).contains("etcd's expire at", "pki issue etcd");
  }

  @Test
  void aKeyThatOnlyRootCanReadIsFound() throws IOException {
    Path key = identity.resolve("identity.pem");
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("-w-------"));
    assumeTrue(Files.isReadable(key), "the doctor runs as root");

    assertThat(faults(Instant.now()).toString()).contains("the board cannot read it");
  }

  @Test
  void aDataPartitionThatIsNotMountedIsNamed() throws IOException {
    identity = Files.createSymbolicLink(system.resolve("etc"), system.resolve("unmounted"));

    assertThat(examine(Instant.now())).extracting(Finding::check).containsExactly("disk");
  }

  private List<Finding> examine(Instant now) throws IOException {
    return new Doctor(identity.resolve("board.json"), Release.locate().directory(), system, now)
        .examine();
  }

  private List<Finding> faults(Instant now) throws IOException {
    return examine(now).stream().filter(finding -> !finding.ok()).toList();
  }

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(system.resolve(name).getParent());
    return Files.writeString(system.resolve(name), content);
  }
}
