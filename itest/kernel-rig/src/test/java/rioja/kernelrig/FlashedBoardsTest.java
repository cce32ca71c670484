package rioja.kernelrig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.StreamSupport;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.Release;
import rioja.lab.twin.Blueprints;
import rioja.packaging.Archives;
import rioja.site.SiteFiles;
import rioja.twin.PortState;
import rioja.twin.Stats;
import rioja.twin.Twin;
import rioja.twin.server.TwinServer;

/** The life of one chassis, in order, from the commands of docs/flashing.md on. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 45, unit = TimeUnit.MINUTES)
class FlashedBoardsTest {
  private static final Path MANUAL = Path.of("../../docs");
  private static final String DATA = "/var/lib/rioja";
  private static final String APPLY = "rioja upgrade apply --deadline 40m --soak 1s ";
  private static final Duration TAKEOVER_TIME = Duration.ofSeconds(20);

  /** In place of the page's first block. An emulated board is too slow for the usual heartbeats. */
  private static final String PLACES =
      """
      ROOTFS=$PWD/rootfs IMAGE_PARTITION=/dev/vdb DATA_PARTITION=/dev/vdc CTL0=ctl0.img CTL1=ctl1.img
      PATH=$PWD/rioja/bin:$PATH
      rioja() {
        [ "$1" != flash ] || set -- "$@" --set rioja.role.heartbeatMillis=1000 \\
          --set rioja.role.timeoutMillis=%d --set rioja.nms.auditReadsPerSecond=20
        command rioja "$@"
      }
      """
          .formatted(TAKEOVER_TIME.toMillis());

  private Workstation workstation;
  private TwinServer twin;
  private FlashedBoard ctl0;
  private FlashedBoard ctl1;
  private String flashedVersion;

  @BeforeAll
  @Timeout(value = 45, unit = TimeUnit.MINUTES)
  void followTheManual(@TempDir Path folder) throws Exception {
    Guest.run(Guest.SOURCES.resolve("build.sh").toString(), FlashedBoard.VENDOR.toString());
    Guest.run(Guest.SOURCES.resolve("rootfs.sh").toString(), folder + "/rootfs");
    Release release = Release.locate();
    flashedVersion = Files.readString(release.directory().resolve("VERSION")).strip();
    workstation = new Workstation(folder);
    workstation.ok(release.cli() + " package --only tarball,image --with-etcd --out .");

    List<String> blocks = Workstation.commandsOf(MANUAL.resolve("flashing.md"));
    workstation.remember(PLACES);
    blocks.subList(1, blocks.size() - 1).forEach(workstation::ok);
    workstation.ok(
        "mksquashfs rootfs root.img -noI -noD -noF -quiet; truncate -s 1G ctl{0,1}.data");
    String site = Files.readString(folder.resolve("site.yaml"));
    twin = TwinServer.start(new Twin(Blueprints.of(new SiteFiles().read("site.yaml", site))));
    twin.listenAt(folder.resolve("twin"));
    ctl0 = new FlashedBoard("ctl0", workstation, folder.resolve("twin"));
    ctl1 = new FlashedBoard("ctl1", workstation, folder.resolve("twin"));
    ctl0.powerOn();
    ctl1.powerOn();
    ctl0.awaitReady();
    ctl1.awaitReady();
    assertThat(workstation.ok(blocks.get(blocks.size() - 1))).contains("c0/s3/ep0");
    workstation.ok("rioja pki issue release build --out signer");
    awaitBothInService();
  }

  @AfterAll
  void powerOff() throws Exception {
    for (AutoCloseable part : new AutoCloseable[] {ctl0, ctl1, twin, workstation}) {
      if (part != null) {
        part.close();
      }
    }
  }

  @AfterEach
  void nothingUnsafeWasWritten() throws IOException {
    assertThat(stats().unsafeStates()).isZero();
    assertThat(ctl0.kernelTrouble()).isEmpty();
    assertThat(ctl1.kernelTrouble()).isEmpty();
  }

  @Test
  @Order(1)
  void aBoardRunsUnprivilegedFromReadOnlyCodeAndFeedsItsWatchdog() throws IOException {
    assertThat(twin.call(Pairs::cutOff)).isEmpty();
    assertThat(ctl1.run("stat -c %U /proc/" + ctl1.unit("MainPID"))).isEqualTo("rioja");
    assertThat(ctl1.run("findmnt -no FSTYPE /opt/rioja")).isEqualTo("squashfs");
    assertThat(ctl1.run("stat -c '%U %a' /opt/rioja/identity.tar.gz")).isEqualTo("root 600");

    String fed = ctl1.unit("WatchdogTimestampMonotonic");
    patiently().until(() -> !ctl1.unit("WatchdogTimestampMonotonic").equals(fed));
    assertThat(List.of(ctl0.unit("NRestarts"), ctl1.unit("NRestarts"))).containsOnly("0");
    assertThat(ctl1.log()).contains("max 8.0M");
  }

  @Test
  @Order(2)
  void theImagesOwnCommandFindsTheBoardWell() throws IOException {
    assertThat(ctl1.run("rioja doctor"))
        .contains("rw-rw---- root:rioja", "8-bit IDs", "10.0.0.11:2379 is healthy");
  }

  @Test
  @Order(3)
  void aBoardIsPulledAndInserted() {
    pullAndInsert();
    assertThat(workstation.ok("rioja events")).contains("c0/s1");
  }

  @Test
  @Order(4)
  void idleBoardsWriteNothingToFlash() throws IOException {
    for (FlashedBoard board : List.of(ctl0, ctl1)) {
      board.awaitThat("ls " + DATA + "/classes/*.jsa && ! ls " + DATA + "/classes/*.list");
    }
    patiently()
        .atMost(Duration.ofMinutes(5))
        .until(
            () -> {
              List<String> before = List.of(sectorsWritten(ctl0), sectorsWritten(ctl1));
              long transactions = stats().maintenance();
              patiently().until(() -> stats().maintenance() > transactions + 1500);
              return before.equals(List.of(sectorsWritten(ctl0), sectorsWritten(ctl1)));
            });
  }

  @Test
  @Order(5)
  void withoutEthernetTheDoorbellsPreventATakeover() {
    makePrimary(ctl0);
    JsonNode roles = roles();
    Stats before = stats();

    workstation.ok("ip link set ctl1 nomaster");
    try {
      patiently().until(() -> workstation.ok("rioja alarms").contains("heartbeat-ethernet-lost"));
      patiently()
          .during(TAKEOVER_TIME.multipliedBy(3))
          .until(() -> !lockedOut("c0/sw0:4") && !lockedOut("c0/sw0:5"));
    } finally {
      workstation.ok("ip link set ctl1 master lan");
    }

    awaitBothInService();
    assertThat(roles()).isEqualTo(roles);
    assertThat(stats().since(before).routeChanges()).isZero();
  }

  @Test
  @Order(6)
  void anUpgradeNeedsNoRebootAndNoRestart() throws IOException {
    String identities = "cat /proc/sys/kernel/random/boot_id; systemctl show rioja -p MainPID";
    List<String> processes = List.of(ctl0.run(identities), ctl1.run(identities));
    Stats before = stats();

    workstation.ok(APPLY + release("1.0.0", ""));

    assertThat(List.of(versionOf(ctl0), versionOf(ctl1))).containsOnly("1.0.0");
    assertThat(List.of(ctl0.run(identities), ctl1.run(identities))).isEqualTo(processes);
    assertThat(stats().since(before).routeChanges()).isZero();
  }

  @Test
  @Order(7)
  void whenThePrimaryAndItsEtcdDieTheStandbyCarriesOn() throws IOException {
    makePrimary(ctl0);
    Stats before = stats();

    ctl0.cutPower();
    patiently().until(() -> lockedOut("c0/sw0:4"));
    patiently().until(() -> roles().path("primary").asText().equals(ctl1.name()));
    workstation.ok("rioja wait --timeout 15m");

    assertThat(stats().since(before).routeChanges()).isZero();
    assertThat(workstation.run("rioja port disable c0/sw0:0").status()).isEqualTo(1);
    ctl0.powerOn();
    ctl0.awaitReady();
    awaitBothInService();
    assertThat(stats().since(before).routeChanges()).isZero();
    assertThat(twin.call(Pairs::cutOff)).isEmpty();
  }

  @Test
  @Order(8)
  void powerCutsDuringAnUpgradeLeaveAWholeRelease() throws IOException {
    makePrimary(ctl0);
    Stats before = stats();
    String apply = APPLY + "--boards c0/ctl1 --no-wait " + release("2.0.0", "");

    var broken = CompletableFuture.supplyAsync(() -> workstation.run(apply));
    cutPowerOnce("[ -e depot/draft ]");
    assertThat(broken.join().status()).isEqualTo(1);
    assertThat(versionOf(ctl1)).isEqualTo("1.0.0");

    workstation.ok(apply);
    cutPowerOnce("ls slots/?/lib/.*.jar");
    assertThat(versionOf(ctl1)).isIn("1.0.0", "2.0.0");
    workstation.ok("rioja upgrade status --follow");

    workstation.ok(APPLY + "--boards c0/ctl1 --no-wait " + release("3.0.0", ""));
    cutPowerOnce("grep -q TRIAL slots/?/mark.json");
    workstation.ok("rioja upgrade status --follow");
    assertThat(versionOf(ctl1)).isEqualTo("3.0.0");
    assertThat(stats().since(before).routeChanges()).isZero();
  }

  @Test
  @Order(9)
  void anUpgradeBringsAJavaRuntimeAndAFactoryResetDropsIt() throws IOException {
    String java = "readlink /proc/$(systemctl show --value rioja -p MainPID)/exe";
    String withJava = release("4.0.0", "--jdk " + System.getProperty("java.home"));

    workstation.ok(APPLY + "--boards c0/ctl1 " + withJava);
    assertThat(versionOf(ctl1)).isEqualTo("4.0.0");
    assertThat(ctl1.run(java)).startsWith(DATA + "/java/");

    ctl1.run("rioja factory-reset");
    patiently().until(() -> versionOf(ctl1).equals(flashedVersion));
    assertThat(ctl1.run(java)).isEqualTo("/opt/rioja/jre/bin/java");
    awaitBothInService();
  }

  @Test
  @Order(10)
  void aFullPartitionRaisesAnAlarmAndTheFabricStaysManaged() throws IOException {
    ctl1.run(
        "cd %s; for size in 256M 16M 1M 4k; do".formatted(DATA)
            + " while fallocate -l $size $(mktemp -u filler.XXXXXX); do :; done; done; true");
    patiently().until(() -> workstation.ok("rioja alarms").contains("data-full"));

    ctl1.run("systemctl restart rioja");
    makePrimary(ctl1);
    patiently().until(() -> workstation.ok("rioja alarms").contains("data-full"));
    pullAndInsert();
    assertThat(roles().path("primary").asText()).isEqualTo(ctl1.name());

    ctl1.run("rm " + DATA + "/filler.*");
    patiently().until(() -> !workstation.ok("rioja alarms").contains("data-full"));
  }

  private void cutPowerOnce(String condition) throws IOException {
    ctl1.awaitThat("cd %s && %s".formatted(DATA, condition), "0.05");
    ctl1.cutPower();
    ctl1.powerOn();
    ctl1.awaitReady();
    awaitBothInService();
    assertThat(ctl1.log())
        .contains("started with")
        .doesNotContain("was given up", "is passed over");
  }

  /** A release with a new routing engine. */
  private String release(String version, String options) throws IOException {
    Path engine = workstation.folder().resolve("engine.jar");
    Archives.restamp(Release.locate().jar("rioja.routing.balanced"), version, engine);
    String build = "rioja release build --signer signer --add engine.jar --version %s %s";
    workstation.ok(build.formatted(version, options));
    return "rioja-" + version + ".jar";
  }

  private String versionOf(FlashedBoard board) {
    return patiently()
        .until(
            () ->
                StreamSupport.stream(
                        workstation.json("rioja upgrade status").path("boards").spliterator(),
                        false)
                    .filter(report -> report.path("board").asText().equals(board.name()))
                    .findAny(),
            Optional::isPresent)
        .orElseThrow()
        .at("/release/version")
        .asText();
  }

  private void pullAndInsert() {
    twin.run(fabric -> fabric.pull("c0/s1"));
    patiently().until(() -> lockedOut("c0/sw0:1"));
    twin.run(fabric -> fabric.insert("c0/s1"));
    patiently().until(() -> twin.call(Pairs::cutOff).isEmpty());
  }

  private void makePrimary(FlashedBoard board) {
    awaitBothInService();
    if (!roles().path("primary").asText().equals(board.name())) {
      workstation.ok("rioja switchover");
      awaitBothInService();
    }
    assertThat(roles().path("primary").asText()).isEqualTo(board.name());
  }

  private void awaitBothInService() {
    patiently()
        .until(
            () ->
                roles().path("standby").isTextual()
                    && workstation.json("rioja upgrade status").path("boards").size() == 2);
    workstation.ok("rioja wait --timeout 15m");
  }

  private JsonNode roles() {
    return workstation.json("rioja status").at("/chassis/0");
  }

  private boolean lockedOut(String port) {
    return twin.call(fabric -> fabric.port(port).gate()) == PortState.Gate.LOCKED;
  }

  private Stats stats() {
    return twin.call(Twin::stats);
  }

  private static String sectorsWritten(FlashedBoard board) throws IOException {
    return board.run("sync; awk '{print $7}' /sys/block/vd[bc]/stat");
  }

  /** A board that is booting refuses commands. */
  private static ConditionFactory patiently() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofSeconds(3))
        .atMost(Duration.ofMinutes(15))
        .ignoreExceptionsInstanceOf(AssertionError.class);
  }
}
