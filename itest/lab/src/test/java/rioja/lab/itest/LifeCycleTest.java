package rioja.lab.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.Patience;
import rioja.lab.host.ProcessIdentity;
import rioja.lab.hub.LabFiles;

@Timeout(300)
class LifeCycleTest {
  /** The twin, etcd and two controllers. */
  private static final int PROCESSES = 4;

  private Home home;

  @BeforeEach
  void chooseAHome(@TempDir Path temporary) {
    home = new Home(temporary.resolve("a home"));
  }

  @AfterEach
  void endWhatIsLeft() {
    Lab.down(home.directory());
  }

  @Test
  void twoLabsRunAtOnceAndDownEndsOneWholeEvenIfFrozen(@TempDir Path otherHome) throws Exception {
    Process up = home.launch("lab", "up", Home.SMALL.toString());
    try (Lab other = Lab.up(otherHome, LabPlan.of(Home.SMALL))) {
      assertThat(up.waitFor()).isZero();
      assertThat(home.processes()).hasSize(PROCESSES);
      Home.Outcome second = home.run("lab", "up", Home.SMALL.toString());
      assertThat(second.status()).isEqualTo(1);
      assertThat(second.output()).contains("already up");
      Lab lab = Lab.attach(home.directory());
      lab.freeze("c0/ctl1");
      lab.freeze("etcd");

      assertThat(home.run("lab", "down").status()).isZero();

      assertThat(home.processes()).isEmpty();
      assertThat(home.directory().resolve("context.json")).doesNotExist();
      assertThat(other.client().settle(Patience.LIMIT)).hasSize(1);
    }
  }

  @Test
  void ctrlCDuringAStartLeavesNoProcess() throws Exception {
    Process up = startUntilAllRun();

    Home.signal("INT", up.pid());

    assertThat(up.waitFor()).isNotZero();
    assertThat(home.processes()).isEmpty();
  }

  @Test
  void killingTheStarterLeavesNoProcess() throws Exception {
    startUntilAllRun().destroyForcibly();

    await().atMost(Patience.LIMIT).until(() -> home.processes().isEmpty());
  }

  @Test
  void aFailedStartSaysWhyAndLeavesNoProcess() throws Exception {
    Home.Outcome up =
        home.run("lab", "up", Home.SMALL.toString(), "--set", "rioja.role.heartbeatMillis=0");

    assertThat(up.status()).isNotZero();
    assertThat(up.output()).contains("heartbeatMillis (0)");
    assertThat(home.processes()).isEmpty();
  }

  @Test
  @Tag("long")
  void downEndsALabWhoseTwinIsFrozenAndTheHomeServesAgain() throws Exception {
    Lab lab = Lab.up(home.directory(), LabPlan.of(Home.SMALL));
    lab.freeze("c0/ctl0");
    Home.signal("STOP", lab.process("twin").pid());

    assertThat(Lab.down(home.directory())).isTrue();

    assertThat(home.processes()).isEmpty();
    assertThat(home.run("lab", "up", Home.SMALL.toString()).status()).isZero();
  }

  @Test
  void downSparesAProcessThatHasOnlyTheRecordedId() throws Exception {
    Process bystander = new ProcessBuilder("cat").start();
    try {
      ProcessIdentity now = ProcessIdentity.of(bystander.pid()).orElseThrow();
      LabFiles files = new LabFiles(Files.createDirectories(home.directory()));
      files.reset(List.of());
      files.write(files.hub(), new ProcessIdentity(now.pid(), now.boot(), now.startTicks() - 1));

      assertThat(Lab.down(home.directory())).isFalse();

      assertThat(now.alive()).isTrue();
    } finally {
      bystander.destroy();
    }
  }

  @Test
  void aWrongSiteIsBadInputAndStartsNothing(@TempDir Path folder) throws Exception {
    Path site = Files.writeString(folder.resolve("site.yaml"), "format: 1\nchasis: {}\n");

    Home.Outcome up = home.run("lab", "up", site.toString());

    assertThat(up.status()).isEqualTo(2);
    assertThat(up.output()).contains("site.yaml:2");
    assertThat(home.directory()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lab/notes.txt", "context.json"})
  void aFileThatNoLabWroteIsLeftAlone(String name) throws Exception {
    Path file = home.directory().resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "mine");

    assertThatThrownBy(() -> Lab.up(home.directory(), LabPlan.of(Home.SMALL)))
        .hasMessageContaining("is not a lab's");
    Lab.down(home.directory());

    assertThat(file).hasContent("mine");
  }

  private Process startUntilAllRun() throws IOException {
    Process up = home.launch("lab", "up", Home.SMALL.toString());
    await().atMost(Patience.LIMIT).until(() -> home.processes().size() >= PROCESSES);
    return up;
  }
}
