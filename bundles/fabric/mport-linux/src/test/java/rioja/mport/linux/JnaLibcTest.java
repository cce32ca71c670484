package rioja.mport.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.MportUnavailableException;

/** The real system calls, as far as they go without an adapter. The kernel rig does the rest. */
class JnaLibcTest {
  @TempDir Path folder;

  @Test
  void aMissingDeviceIsNamedWithTheModuleToLoad() {
    Path missing = folder.resolve("rio_mport0");
    try (LinuxMport mport = new LinuxMport(missing)) {
      assertThatThrownBy(mport::idSize)
          .isInstanceOf(MportUnavailableException.class)
          .hasMessageContainingAll(missing.toString(), "modprobe rio_mport_cdev");
    }
  }

  @Test
  void aFileOrFolderIsNotAnMportAndStaysAsItWas() throws IOException {
    Path file = Files.writeString(folder.resolve("notes"), "unharmed");
    for (Path wrong : List.of(file, folder)) {
      try (LinuxMport mport = new LinuxMport(wrong)) {
        assertThatThrownBy(() -> mport.ring(new DeviceId(1), 1))
            .hasMessageContaining("not a RapidIO mport");
      }
    }
    assertThat(file).hasContent("unharmed");
  }

  @Test
  void pollReadAndWriteCarryBytesThroughAPipe() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Libc libc = new JnaLibc();
    ByteBuffer received = Structs.allocate(Structs.EVENT_BYTES);
    int fd = libc.open(pipe);
    try {
      assertThat(libc.poll(fd, Duration.ZERO)).isFalse();
      assertThatThrownBy(() -> libc.read(fd, received))
          .isInstanceOfSatisfying(
              ErrnoException.class, e -> assertThat(e.errno()).isEqualTo(ErrnoException.EAGAIN));

      libc.write(fd, Structs.allocate(Structs.EVENT_BYTES).putInt(68, 42));
      assertThat(libc.poll(fd, Duration.ZERO)).isTrue();
      libc.read(fd, received);
      assertThat(received.getInt(68)).isEqualTo(42);
    } finally {
      libc.close(fd);
    }
  }
}
