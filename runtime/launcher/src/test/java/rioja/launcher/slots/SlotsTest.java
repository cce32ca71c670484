package rioja.launcher.slots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Installer.Attempt;
import rioja.launcher.api.Installer.Probation;
import rioja.launcher.api.ReleaseManifest;

/** U5: whatever happens to the flash, a board boots a whole release. */
class SlotsTest {
  private static final Probation PROBATION = new Probation(1000, 0);
  private static final String FACTORY = "factory";

  private static final class PowerCut extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final List<String> repairs = new ArrayList<>();

  @TempDir private Path home;

  @Test
  void aPowerCutAtAnyWriteLeavesTheOldReleaseOrTheNewOne() throws IOException {
    Set<String> booted = new HashSet<>();
    boolean finished = false;
    for (int writes = 0; !finished; writes++) {
      Path data = withTwoCommitted("data" + writes);
      AtomicInteger left = new AtomicInteger(writes);
      Flash failing =
          new Flash(
              () -> {
                if (left.getAndDecrement() == 0) {
                  throw new PowerCut();
                }
              });
      try {
        install(data, failing, "3.0.0").commit();
        finished = true;
      } catch (PowerCut cut) {
        assertThat(boot(data)).isIn("2.0.0", "3.0.0");
        booted.add(boot(data));
        install(data, Flash.DEVICE, "3.0.0").commit();
      }
      assertThat(boot(data)).isEqualTo("3.0.0");
    }
    assertThat(booted).containsExactlyInAnyOrder("2.0.0", "3.0.0");
    assertThat(repairs).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5})
  void aFileThatIsEmptiedOrTornCostsItsSlotAndIsReportedOnce(double kept) throws IOException {
    for (String file :
        List.of(
            "mark.json", "release.json", "lib/same.jar", "lib/2.0.0.jar", "features/base.json")) {
      Path data = withTwoCommitted(file.replace('/', '-'));
      for (String slot : List.of("b", "a")) {
        Path victim =
            data.resolve("slots")
                .resolve(slot)
                .resolve(file.replace("2.0.0", slot.equals("a") ? "1.0.0" : "2.0.0"));
        byte[] whole = Files.readAllBytes(victim);
        Files.write(victim, Arrays.copyOf(whole, (int) (whole.length * kept)));
        repairs.clear();

        assertThat(List.of(boot(data), boot(data)))
            .containsOnly(slot.equals("b") ? "1.0.0" : FACTORY);
        assertThat(repairs).singleElement().asString().startsWith("slot " + slot + " was given up");
      }
    }
  }

  @Test
  void aReleaseOnTrialBootsThreeTimesAndThenTheOtherSlotDoes() throws IOException {
    Path data = withTwoCommitted("data");
    Slot trial = install(data, Flash.DEVICE, "3.0.0");

    assertThat(Stream.generate(() -> boot(data)).limit(5))
        .containsExactly("3.0.0", "3.0.0", "3.0.0", "2.0.0", "2.0.0");
    assertThat(trial.mark().orElseThrow().attempt())
        .isEqualTo(
            new Attempt(
                "3.0.0", Attempt.State.ROLLED_BACK, "it did not become healthy in 3 boots"));
    assertThat(install(data, Flash.DEVICE, "4.0.0")).isEqualTo(trial);
  }

  @Test
  void aReleaseThatWasCommittedLiveIsGivenUpIfItNeverStartsFromCold() throws IOException {
    Path data = withTwoCommitted("data");
    install(data, Flash.DEVICE, "3.0.0").commit();

    assertThat(Stream.generate(() -> boot(data)).limit(8))
        .containsExactly("3.0.0", "3.0.0", "3.0.0", "2.0.0", "2.0.0", "2.0.0", "2.0.0", "2.0.0");
    assertThat(repairs).containsExactly("slot a was given up: it did not start in 3 boots");
  }

  @Test
  void whereNoMarkCanBeWrittenACommittedReleaseBootsAndOneOnTrialDoesNot() throws IOException {
    Path committed = withTwoCommitted("committed");
    Path tried = withTwoCommitted("tried");
    install(committed, Flash.DEVICE, "3.0.0").commit();
    install(tried, Flash.DEVICE, "3.0.0");
    Files.createDirectory(committed.resolve("slots/a/.mark.json"));
    Files.createDirectory(tried.resolve("slots/a/.mark.json"));

    assertThat(boot(committed)).isEqualTo("3.0.0");
    assertThat(boot(tried)).isEqualTo("2.0.0");
  }

  @Test
  void aSourceThatDoesNotMatchItsManifestIsNeverMarked() throws IOException {
    Path data = withTwoCommitted("data");
    Path source = release("3.0.0");
    Files.writeString(source.resolve("lib/3.0.0.jar"), "rotten");

    assertThatThrownBy(
            () ->
                new Slots(data, Flash.DEVICE).stage(source, data.resolve("slots/b"), "", PROBATION))
        .hasMessageContaining("lib/3.0.0.jar");
    assertThat(boot(data)).isEqualTo("2.0.0");
  }

  private Path withTwoCommitted(String name) throws IOException {
    Path data = home.resolve(name);
    for (String version : List.of("1.0.0", "2.0.0")) {
      Slot slot = install(data, Flash.DEVICE, version);
      slot.commit();
      slot.noteBooted();
    }
    return data;
  }

  private Slot install(Path data, Flash flash, String version) throws IOException {
    Path running =
        new Slots(data, Flash.DEVICE)
            .all().stream()
                .filter(
                    slot ->
                        slot.mark()
                            .filter(mark -> mark.attempt().state() == Attempt.State.COMMITTED)
                            .isPresent())
                .max(Comparator.comparing(Slot::sequence))
                .map(Slot::directory)
                .orElse(home);
    return new Slots(data, flash).stage(release(version), running, version, PROBATION);
  }

  /** The version that boots, judged by the files themselves. */
  private String boot(Path data) {
    return new Slots(data, Flash.DEVICE)
        .chooseToBoot(repairs::add)
        .map(
            slot -> {
              Path lib = slot.directory().resolve("lib");
              String version = contentOf(slot.directory().resolve("features/base.json").toFile());
              assertThat(lib.toFile().list())
                  .containsExactlyInAnyOrder("same.jar", version + ".jar");
              assertThat(lib.resolve(version + ".jar")).hasContent(version);
              assertThat(lib.resolve("same.jar")).hasContent("same");
              return version;
            })
        .orElse(FACTORY);
  }

  private Path release(String version) throws IOException {
    Path directory = home.resolve(version);
    Map<String, String> digests = new HashMap<>();
    for (var file :
        Map.of(
                "lib/same.jar",
                "same",
                "lib/" + version + ".jar",
                version,
                "features/base.json",
                version)
            .entrySet()) {
      Files.createDirectories(directory.resolve(file.getKey()).getParent());
      digests.put(
          file.getKey(),
          Flash.sha256(Files.writeString(directory.resolve(file.getKey()), file.getValue())));
    }
    Files.write(
        directory.resolve(ReleaseManifest.FILE),
        new ReleaseManifest(1, version, List.of(), List.of(), List.of(), digests).json());
    return directory;
  }
}
