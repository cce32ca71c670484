package rioja.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Installer.Probation;
import rioja.launcher.api.ReleaseManifest;
import rioja.launcher.slots.Slot;
import rioja.launcher.slots.Slots;

class ChoiceTest {
  private static final Path FACTORY = Path.of("/opt/rioja");
  private static final Path OWN_JAVA = Path.of(System.getProperty("java.home"));

  @TempDir private Path data;

  @Test
  void aReleaseRunsOnTheRuntimeThatItCarriesForThisCpu() throws IOException {
    Slot slot = stage("aarch64", "bin/java");

    assertThat(choose("amd64").java()).isEqualTo(OWN_JAVA);
    Choice choice = choose("aarch64");

    assertThat(choice.release()).isEqualTo(slot.directory());
    assertThat(choice.java().resolve("bin/java")).isExecutable().hasContent("a program");
  }

  @Test
  void aDamagedRuntimeIsUnpackedAgain() throws IOException {
    stage("amd64", "bin/java").commit();
    Path java = choose("amd64").java().resolve("bin/java");
    Files.writeString(java, "a pr0gram");

    assertThat(choose("amd64").repairs()).isEmpty();
    assertThat(java).hasContent("a program");
  }

  @Test
  void aRuntimeThatNeverStartsIsGivenUp() throws IOException {
    stage("amd64", "bin/java");
    for (int boot = 0; boot < Slots.MOST_BOOTS; boot++) {
      assertThat(choose("amd64").java()).isNotEqualTo(OWN_JAVA);
    }

    assertThat(choose("amd64")).isEqualTo(new Choice(OWN_JAVA, FACTORY, List.of()));
  }

  @Test
  void aRuntimeWritesNothingOutsideItsFolder() throws IOException {
    stage("amd64", "../../escaped");

    assertThat(choose("amd64").repairs()).singleElement().asString().contains("no place");
    assertThat(data.resolve("escaped")).doesNotExist();
  }

  @Test
  void aFactoryResetDropsEveryUpgradeWhereverThePowerFails() throws IOException {
    Path kept = Files.writeString(data.resolve("term.json"), "{}");
    boolean finished = false;
    for (int writes = 0; !finished; writes++) {
      stage("amd64", "bin/java").commit();
      assertThat(choose("amd64").release()).isNotEqualTo(FACTORY);
      new FactoryReset(data, Flash.DEVICE).ask();
      AtomicInteger left = new AtomicInteger(writes);
      Flash failing =
          new Flash(
              () -> {
                if (left.getAndDecrement() == 0) {
                  throw new IllegalStateException("the power fails");
                }
              });
      try {
        new FactoryReset(data, failing).carryOutIfAsked();
        finished = true;
      } catch (IllegalStateException cut) {
        assertThat(data.resolve("factory-reset")).exists();
      }

      assertThat(choose("amd64")).isEqualTo(new Choice(OWN_JAVA, FACTORY, List.of()));
      assertThat(data.resolve("java")).doesNotExist();
    }
    assertThat(kept).exists();
  }

  private Choice choose(String cpu) throws IOException {
    return Choice.make(FACTORY, data, Optional.of(new Runtimes(data.resolve("java"), cpu)));
  }

  private Slot stage(String cpu, String entry) throws IOException {
    Path release = data.resolve("depot/release");
    String path = ReleaseManifest.runtimeFor(cpu);
    Files.createDirectories(release.resolve("java"));
    try (var zip = new ZipOutputStream(Files.newOutputStream(release.resolve(path)))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write("a program".getBytes(UTF_8));
    }
    Map<String, String> files = Map.of(path, Flash.sha256(release.resolve(path)));
    Files.write(
        release.resolve(ReleaseManifest.FILE),
        new ReleaseManifest(1, "2.0.0", List.of(), List.of(), List.of(), files).json());
    return new Slots(data, Flash.DEVICE).stage(release, FACTORY, "ticket", new Probation(1000, 0));
  }
}
