package rioja.mport.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KernelHeaderTest {
  /** PowerPC's asm/ioctl.h sets these and then includes the generic header. */
  private static final String POWERPC_IOCTLS =
      """
      #define _IOC_SIZEBITS 13
      #define _IOC_DIRBITS 3
      #define _IOC_NONE 1U
      #define _IOC_READ 2U
      #define _IOC_WRITE 4U
      """;

  private static final Map<String, Integer> LAYOUTS =
      Map.ofEntries(
          offset("rio_mport_properties", "sys_size", Structs.PROPERTIES_SYS_SIZE),
          offset("rio_mport_maint_io", "rioid", Structs.MAINT_ID),
          offset("rio_mport_maint_io", "hopcount", Structs.MAINT_HOPS),
          offset("rio_mport_maint_io", "offset", Structs.MAINT_OFFSET),
          offset("rio_mport_maint_io", "length", Structs.MAINT_LENGTH),
          offset("rio_mport_maint_io", "buffer", Structs.MAINT_BUFFER),
          offset("rio_doorbell_filter", "rioid", Structs.DOORBELL_FILTER_ID),
          offset("rio_doorbell_filter", "high", Structs.DOORBELL_FILTER_HIGH),
          offset("rio_event", "header", Structs.EVENT_KIND),
          offset("rio_event", "u.doorbell.rioid", Structs.EVENT_DOORBELL_ID),
          offset("rio_event", "u.doorbell.payload", Structs.EVENT_DOORBELL_PAYLOAD),
          offset("rio_event", "u.portwrite", Structs.EVENT_PORT_WRITE),
          offset("rio_mport_properties", "flags", Structs.PROPERTIES_FLAGS),
          offset("rio_mport_properties", "transfer_mode", Structs.PROPERTIES_TRANSFER_MODE),
          offset("rio_mmap", "rio_addr", Structs.MAP_ADDRESS),
          offset("rio_mmap", "length", Structs.MAP_LENGTH),
          offset("rio_mmap", "handle", Structs.MAP_HANDLE),
          offset("rio_transaction", "block", Structs.TRANSACTION_BLOCK),
          offset("rio_transaction", "count", Structs.TRANSACTION_COUNT),
          offset("rio_transaction", "transfer_mode", Structs.TRANSACTION_MODE),
          offset("rio_transaction", "sync", Structs.TRANSACTION_SYNC),
          offset("rio_transaction", "dir", Structs.TRANSACTION_DIRECTION),
          offset("rio_transfer_io", "rio_addr", Structs.TRANSFER_ADDRESS),
          offset("rio_transfer_io", "loc_addr", Structs.TRANSFER_BUFFER),
          offset("rio_transfer_io", "length", Structs.TRANSFER_LENGTH),
          offset("rio_transfer_io", "rioid", Structs.TRANSFER_ID),
          offset("rio_transfer_io", "method", Structs.TRANSFER_METHOD),
          Map.entry("sizeof(struct rio_transfer_io)", Structs.TRANSFER_BYTES),
          Map.entry("sizeof(struct rio_event)", Structs.EVENT_BYTES),
          Map.entry("RIO_DOORBELL", Structs.DOORBELL),
          Map.entry("RIO_PORTWRITE", Structs.PORT_WRITE));

  @Test
  void powerPcSwapsTheDirections() {
    Abi powerPc = Abi.of("ppc").orElseThrow();
    Abi arm = Abi.of("aarch64").orElseThrow();
    assertThat(Ioctl.MPORT_MAINT_READ_REMOTE.number(arm)).isEqualTo(0x8018_6D07);
    assertThat(Ioctl.MPORT_MAINT_READ_REMOTE.number(powerPc)).isEqualTo(0x4018_6D07);
    assertThat(Ioctl.SET_EVENT_MASK.number(powerPc)).isEqualTo(0x8004_6D0D);
  }

  /** Needs gcc and the kernel's headers: apt-get install gcc linux-libc-dev. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"GENERIC", "POWERPC"})
  void numbersAndLayoutsAreThoseOfTheKernelsHeader(Abi abi, @TempDir Path folder) throws Exception {
    Map<String, Integer> claims = new TreeMap<>(LAYOUTS);
    Stream.of(Ioctl.values()).forEach(ioctl -> claims.put("RIO_" + ioctl, ioctl.number(abi)));
    StringBuilder c = new StringBuilder(abi == Abi.POWERPC ? POWERPC_IOCTLS : "");
    c.append("#include <stddef.h>\n#include <linux/rio_mport_cdev.h>\n");
    claims.forEach(
        (what, value) ->
            c.append("_Static_assert(%s == 0x%XU, \"%1$s\");%n".formatted(what, value)));
    Path source = Files.writeString(folder.resolve("claims.c"), c);

    Process gcc =
        new ProcessBuilder("gcc", "-fsyntax-only", source.toString())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(gcc.getInputStream().readAllBytes(), UTF_8);
    assertThat(gcc.waitFor()).as(complaints).isZero();
  }

  private static Map.Entry<String, Integer> offset(String struct, String field, int offset) {
    return Map.entry("offsetof(struct %s, %s)".formatted(struct, field), offset);
  }
}
