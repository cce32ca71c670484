package rioja.kernelrig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.twin.Twin;
import rioja.twin.server.TwinServer;

/**
 * Linux in qemu, as the controller {@code c0/ctl0} of a twin. It has no network card, and sees the
 * host's folders only to read them. Its console is kept in {@code target/rig/JOB/console.log}.
 */
final class Guest implements AutoCloseable {
  static final Path SOURCES = Path.of("guest");

  /** Emulation is many times slower than the host, which may be busy. */
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  static final Pattern KERNEL_TROUBLE = Pattern.compile("BUG:|WARNING:|Oops|RIO:");

  private final TwinServer server;
  private final Child qemu;

  private Guest(TwinServer server, Child qemu) {
    this.server = server;
    this.qemu = qemu;
  }

  /**
   * Boots into one of the scripts in {@link #SOURCES}, which finds its files in {@code scratch}.
   */
  static Guest boot(Twin twin, String job, Path scratch) throws IOException, InterruptedException {
    Path image = Path.of("target/rig", job);
    Path console = image.resolve("console.log");
    run(SOURCES.resolve("build.sh").toString(), image.toString());
    Files.deleteIfExists(console);
    Path files = Files.createDirectories(filesIn(scratch));
    run("cp", "-R", SOURCES + "/.", files.toString());
    run("cp", "-R", "target/test-classes", files + "/classes");
    run("cp", "-R", Release.locate().directory().toString(), files + "/release");

    Path socket = scratch.resolve("twin");
    Guest guest =
        new Guest(
            TwinServer.start(twin), new Child("qemu", qemu(image, job, socket, files), console));
    guest.server.listenAt(socket);
    guest.qemu.start();
    return guest;
  }

  /** The folder in which the guest's script runs. */
  static Path filesIn(Path scratch) {
    return scratch.resolve("job");
  }

  <T> T ask(Function<Twin, T> question) {
    return server.call(question);
  }

  void change(Consumer<Twin> change) {
    server.run(change);
  }

  /** The console's lines that begin with {@code prefix}, without it. */
  List<String> said(String prefix) {
    return console()
        .lines()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }

  /** Waits for something, and fails with the console's text if the guest ends first. */
  void await(String what, BooleanSupplier condition) {
    Awaitility.await(what + " (see " + qemu.log() + ")")
        .atMost(PATIENCE)
        .until(() -> ended() || condition.getAsBoolean());
    assertThat(condition.getAsBoolean()).as("%s, in:%n%s", what, console()).isTrue();
  }

  void awaitSuccess() {
    await("the script's success", () -> said("guest: ended with status ").equals(List.of("0")));
  }

  /** What the kernel has complained of. Its console shows warnings and worse. */
  List<String> kernelTrouble() {
    return console().lines().filter(KERNEL_TROUBLE.asPredicate()).toList();
  }

  @Override
  public void close() {
    qemu.close();
    server.close();
  }

  /** Runs a program on the host, and fails with its output. */
  static void run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private boolean ended() {
    return qemu.state() == Child.State.DEAD;
  }

  private String console() {
    try {
      return Files.readString(qemu.log(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A machine with a console and an adapter that leads to a twin's socket, and nothing else. */
  static List<String> machine(Path image, String commandLine, Path socket) {
    return Stream.of(
            words("qemu-system-x86_64 -accel tcg -cpu qemu64 -m 1024 -nodefaults -nic none"),
            words("-display none -no-reboot -serial stdio"),
            List.of("-kernel", image + "/vmlinuz", "-initrd", image + "/initrd"),
            List.of("-append", "console=ttyS0 loglevel=5 panic=-1 " + commandLine),
            List.of("-chardev", "socket,id=twin,path=" + escaped(socket)),
            words("-device virtio-serial-pci,max_ports=1,ioeventfd=off"),
            words("-device virtconsole,chardev=twin"))
        .flatMap(List::stream)
        .toList();
  }

  private static List<String> qemu(Path image, String job, Path socket, Path files) {
    return Stream.of(
            machine(image, "job=" + job + ".sh", socket),
            share("usr", Path.of("/usr")),
            share("jdk", Path.of(System.getProperty("java.home"))),
            share("job", files))
        .flatMap(List::stream)
        .toList();
  }

  private static List<String> share(String tag, Path folder) {
    String options = "local,security_model=none,readonly=on,multidevs=remap,mount_tag=%s,path=%s";
    return List.of("-virtfs", options.formatted(tag, escaped(folder)));
  }

  private static String escaped(Path path) {
    return path.toString().replace(",", ",,");
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
