package rioja.kernelrig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import rioja.lab.host.Child;

/**
 * A whole controller in qemu: the vendor's kernel and root file system, a flashed partition and a
 * data partition. Its console is kept in {@code target/rig/flashed}.
 */
final class FlashedBoard implements AutoCloseable {
  static final Path VENDOR = Path.of("target/rig/flashed").toAbsolutePath();
  private static final String END = "rig: ended ";

  private final String name;
  private final Path serial;
  private final Child qemu;
  private SocketChannel shell;
  private BufferedReader answers;

  /** Takes {@code ctl0} or {@code ctl1}, whose partitions lie in the workstation's folder. */
  FlashedBoard(String name, Workstation workstation, Path twin) throws IOException {
    this.name = name;
    Path folder = workstation.folder();
    serial = folder.resolve(name + ".serial");
    String boot =
        "net.ifnames=0 systemd.show_status=error"
            + " systemd.default_device_timeout_sec=600 systemd.default_timeout_start_sec=600"
            + " systemd.getty_auto=no systemd.mask=getty.target root=/dev/vda endpoint=c0/";
    List<String> command =
        Stream.of(
                Guest.machine(VENDOR, boot + name, twin),
                List.of("-serial", "unix:" + serial + ",server=on"),
                List.of("-netdev", "tap,id=lan,script=no,downscript=no,ifname=" + name),
                List.of(
                    "-device", "virtio-net-pci,netdev=lan,mac=52:54:00:00:00:1" + name.charAt(3)),
                disk(folder.resolve("root.img"), ",readonly=on"),
                disk(folder.resolve(name + ".img"), ""),
                disk(folder.resolve(name + ".data"), ""))
            .flatMap(List::stream)
            .toList();
    Path console = VENDOR.resolve(name + ".log");
    Files.deleteIfExists(console);
    qemu = new Child(name, workstation.inside(command), console);
  }

  String name() {
    return "c0/" + name;
  }

  void powerOn() throws IOException {
    Files.deleteIfExists(serial);
    qemu.start();
    qemu.await(() -> qemu.hasSaid("waiting for connection"));
    shell = SocketChannel.open(UnixDomainSocketAddress.of(serial));
    answers = new BufferedReader(Channels.newReader(shell, UTF_8));
  }

  /** Returns once systemd counts the board as started. */
  void awaitReady() throws IOException {
    answer("the boot");
    awaitThat("systemctl is-active --quiet rioja");
  }

  void awaitThat(String condition) throws IOException {
    awaitThat(condition, "2");
  }

  /** Gives up by itself, since an interrupt would close the shell for the tests that follow. */
  void awaitThat(String condition, String everySeconds) throws IOException {
    run(
        "SECONDS=0; until %s; do [ $SECONDS -lt 900 ] || exit 1; sleep %s; done >/dev/null 2>&1"
            .formatted(condition, everySeconds));
  }

  /** Since the last boot. */
  String log() throws IOException {
    return run("journalctl --namespace=rioja -q");
  }

  /** Runs one line as root, which must succeed. */
  String run(String line) throws IOException {
    shell.write(UTF_8.encode("(%s) </dev/null; printf '\\n%s%%s\\n' $?\n".formatted(line, END)));
    return answer(line);
  }

  String unit(String property) throws IOException {
    return run("systemctl show --value rioja --property=" + property);
  }

  void cutPower() throws IOException {
    qemu.kill();
    shell.close();
  }

  List<String> kernelTrouble() throws IOException {
    return Files.readAllLines(qemu.log(), ISO_8859_1).stream()
        .filter(Guest.KERNEL_TROUBLE.asPredicate())
        .filter(line -> !line.contains("rioja[") && !line.contains("etcd["))
        .toList();
  }

  @Override
  public void close() {
    qemu.close();
  }

  private String answer(String question) throws IOException {
    StringBuilder said = new StringBuilder();
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.startsWith(END)) {
        assertThat(line).as("%s on %s:%n%s", question, name, said).isEqualTo(END + 0);
        return said.toString().strip();
      }
      said.append(line).append('\n');
    }
    throw new AssertionError(name + " has stopped: " + Child.lastWords(qemu.log()));
  }

  private static List<String> disk(Path file, String options) {
    return List.of("-drive", "if=virtio,format=raw,file=" + file + options);
  }
}
