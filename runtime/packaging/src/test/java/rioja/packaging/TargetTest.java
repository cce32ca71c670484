package rioja.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plain files stand in for the devices, under a model of what the kernel shows. */
class TargetTest {
  private static final int IMAGE_BYTES = 4096;

  @TempDir private Path system;

  @BeforeEach
  void aDiskWithOnePartition() throws IOException {
    write("proc/self/mountinfo", "22 1 8:2 / / rw - ext4 /dev/root rw\n");
    write("dev/sdz", "");
    write("dev/sdz1", "");
    write("sys/class/block/sdz/dev", "65:144\n");
    write("sys/class/block/sdz/size", "64\n");
    write("sys/class/block/sdz/sdz1/dev", "65:145\n");
    write("sys/class/block/sdz/sdz1/size", "8\n");
    write("sys/class/block/sdz/sdz1/partition", "1\n");
    Files.createSymbolicLink(system.resolve("sys/class/block/sdz1"), Path.of("sdz/sdz1"));
  }

  @Test
  void aFreePartitionFitsUpToItsSize() throws IOException {
    target("dev/sdz1").requireFit(IMAGE_BYTES);

    assertThat(target("dev/sdz1").holdsData()).isTrue();
    assertThatThrownBy(() -> target("dev/sdz1").requireFit(IMAGE_BYTES + 1))
        .hasMessageContaining("is too small: it has 4096 bytes");
  }

  @Test
  void aDiskThatHasPartitionsIsRefusedThoughNoneIsInUse() {
    assertThatThrownBy(() -> target("dev/sdz").requireFit(IMAGE_BYTES))
        .hasMessageContaining("whole disk");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proc/self/mountinfo                    | 30 1 65:145 / /mnt rw - ext4 /dev/root rw | mounted at /mnt
          proc/self/mountinfo                    | 30 1 0:41 / /mnt rw - btrfs /dev/sdz1 rw  | mounted at /mnt
          proc/swaps                             | /dev/sdz1 partition 1024 0 -2             | swap
          sys/class/block/sdz/sdz1/holders/dm-0  | x                                         | a part of dm-0
          """)
  void aPartitionInUseIsRefusedUnderEveryNameAndSoIsItsDisk(String file, String line, String cause)
      throws IOException {
    write(file, line + "\n");
    Files.createSymbolicLink(system.resolve("by-label"), system.resolve("dev/sdz1"));

    for (String name : List.of("dev/sdz1", "dev/sdz", "by-label")) {
      assertThatThrownBy(() -> target(name).requireFit(IMAGE_BYTES)).hasMessageContaining(cause);
    }
  }

  @Test
  void aMountedFileAMisspeltDeviceAndAFolderAreRefused() throws IOException {
    write("card.img", "x".repeat(IMAGE_BYTES));
    write("sys/class/block/loop3/loop/backing_file", system.toRealPath() + "/card.img\n");

    assertThatThrownBy(() -> target("card.img").requireFit(1)).hasMessageContaining("/dev/loop3");
    assertThatThrownBy(() -> target("dev/sdy").requireFit(1)).hasMessageContaining("neither");
    assertThatThrownBy(() -> target("proc").requireFit(1)).hasMessageContaining("neither");
  }

  @Test
  void whatIsWrittenIsReadBackAndTheRestIsKept() throws IOException {
    write("card.img", "old content");
    Target card = target("card.img");
    List<Double> progress = new ArrayList<>();

    card.write("new".getBytes(UTF_8), progress::add);
    card.verify("new".getBytes(UTF_8), progress::add);

    assertThat(system.resolve("card.img")).hasContent("new content");
    assertThat(progress).containsExactly(1.0, 1.0);
    assertThat(Files.getPosixFilePermissions(system.resolve("card.img")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    write("card.img", "neW content");
    assertThatThrownBy(() -> card.verify("new".getBytes(UTF_8), progress::add))
        .hasMessageContaining("at byte 2");
  }

  private Target target(String name) throws IOException {
    return new Target(system.toRealPath().resolve(name), system.toRealPath());
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(system.resolve(name).getParent());
    Files.writeString(system.resolve(name), content);
  }
}
