package rioja.mport.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.InboundWindow;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.TransferTime;

/**
 * The driver, JNA included, against {@code shim.c}. Needs gcc and the kernel's headers: apt-get
 * install gcc libc6-dev linux-libc-dev.
 */
@Tag("long")
@Timeout(120)
class DmaTest {
  private static final DeviceId SELF = new DeviceId(5);

  @TempDir static Path build;
  @TempDir Path folder;
  private NativeLibrary shim;
  private LinuxMport mport;
  private DirectIo io;

  @BeforeAll
  static void compileTheShim() throws Exception {
    try (InputStream source = DmaTest.class.getResourceAsStream("shim.c")) {
      Files.copy(source, build.resolve("shim.c"));
    }
    Process gcc =
        new ProcessBuilder(
                "gcc",
                "-Wall",
                "-Werror",
                "-shared",
                "-fPIC",
                "-Wl,-Bsymbolic",
                "-o",
                "shim.so",
                "shim.c")
            .directory(build.toFile())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(gcc.getInputStream().readAllBytes(), UTF_8);
    assertThat(gcc.waitFor()).as(complaints).isZero();
  }

  /** Each test loads a copy, and so has a kernel of its own. */
  @BeforeEach
  void start() throws Exception {
    String library = Files.copy(build.resolve("shim.so"), folder.resolve("shim.so")).toString();
    shim = NativeLibrary.getInstance(library);
    Machine machine =
        new Machine(new JnaLibc(library), Platform.ARCH, 8 * Native.POINTER_SIZE, folder);
    mport = new LinuxMport(machine, folder.resolve("rio_mport0"));
    io = mport.directIo().orElseThrow();
  }

  @AfterEach
  void leavesNothingBehind() {
    set("stall", 0);
    mport.close();
    assertThat(get("open_files")).isZero();
    assertThat(get("mappings")).isZero();
    assertThat(get("open_windows")).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 256, 65_537, DirectIo.MAX_BYTES})
  void whatIsWrittenAppearsInTheWindow(int bytes) {
    byte[] data = new byte[bytes];
    new Random(bytes).nextBytes(data);
    try (InboundWindow other = io.openWindow(bytes);
        InboundWindow window = io.openWindow(bytes)) {
      TransferTime time = io.write(SELF, window.address(), ByteBuffer.wrap(data));

      assertThat(window.read(0, bytes)).isEqualTo(data);
      assertThat(other.read(0, bytes)).isEqualTo(new byte[bytes]);
      assertThat(time.modelled()).isFalse();
    }
    assertThat(get("open_windows")).isZero();
  }

  @ParameterizedTest
  @CsvSource({"flags, 0", "transfer_mode, 1"})
  void aKernelBuiltWithoutDmaAndAFreescalePortOfferNone(String property, int value) {
    set(property, value);
    assertThat(mport.directIo()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "map_errno, 12, contiguous memory",
    "map_errno, 16, windows are in use",
    "map_errno, 93, no inbound windows",
    "mmap_errno, 22, refused a window"
  })
  void aRefusedWindowIsExplainedAndFreed(String step, int errno, String message) {
    set(step, errno);
    assertThatThrownBy(() -> io.openWindow(256)).hasMessageContaining(message);
    assertThat(get("open_windows")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "110, did not acknowledge",
    "5, did not acknowledge",
    "4, a signal",
    "16, queue is full",
    "19, no DMA channel",
    "14, refused the transfer"
  })
  void aFailedTransferIsExplainedAndTheNextOneWorks(int errno, String message) {
    InboundWindow window = io.openWindow(8);
    set("transfer_errno", errno);
    assertThatThrownBy(() -> io.write(SELF, window.address(), ByteBuffer.wrap(new byte[] {1})))
        .isExactlyInstanceOf(FabricException.class)
        .hasMessageContaining(message);

    set("transfer_errno", 0);
    io.write(SELF, window.address() + 1, ByteBuffer.wrap(new byte[] {2}));
    assertThat(window.read(0, 3)).containsExactly(0, 2, 0);
  }

  @Test
  void transfersCarryOnOnceALostAdapterIsBack() {
    InboundWindow window = io.openWindow(8);
    io.write(SELF, window.address(), ByteBuffer.wrap(new byte[] {1}));
    set("gone", 1);
    assertThatThrownBy(() -> io.write(SELF, window.address(), ByteBuffer.wrap(new byte[] {2})))
        .isInstanceOf(MportUnavailableException.class)
        .hasMessageContaining("lost its adapter");

    set("gone", 0);
    io.write(SELF, window.address(), ByteBuffer.wrap(new byte[] {3}));
    assertThat(window.read(0, 1)).containsExactly(3);
  }

  @Test
  void aTransferThatHangsHoldsUpNoMaintenance() {
    InboundWindow window = io.openWindow(8);
    set("stall", 1);
    CompletableFuture<TransferTime> transfer =
        CompletableFuture.supplyAsync(
            () -> io.write(SELF, window.address(), ByteBuffer.wrap(new byte[8])));
    await().atMost(Duration.ofSeconds(60)).until(() -> get("stalled") == 1);

    assertThat(mport.local().read(0x0C)).isEqualTo(0x100);
    assertThat(transfer).isNotDone();
    set("stall", 0);
    transfer.join();
  }

  @Test
  void refusesWhatWouldReachOtherMemoryOrAnotherDevice() {
    InboundWindow window = io.openWindow(8);
    assertThatThrownBy(() -> window.read(1, 8)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> io.openWindow(DirectIo.MAX_BYTES + 1)).hasMessageContaining("4194304");
    assertThatThrownBy(
            () -> io.write(new DeviceId(0x0105), window.address(), ByteBuffer.wrap(new byte[8])))
        .hasMessageContaining("8-bit IDs");

    mport.close();
    assertThatThrownBy(() -> window.read(0, 8)).hasMessageContaining("closed");
    assertThatThrownBy(() -> io.openWindow(8)).hasMessageContaining("stopped");
  }

  private int get(String variable) {
    return variable(variable).getInt(0);
  }

  private void set(String variable, int value) {
    variable(variable).setInt(0, value);
  }

  private Pointer variable(String name) {
    return shim.getGlobalVariableAddress(name);
  }
}
