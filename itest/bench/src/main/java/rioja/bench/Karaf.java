package rioja.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import rioja.lab.host.Child;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;
import rioja.lab.host.Ports;
import rioja.packaging.Programs;

/** An empty Apache Karaf minimal, with its own flags, on loopback. Maven fetches it. */
final class Karaf implements AutoCloseable {
  private static final String ARTIFACT = "org.apache.karaf:apache-karaf-minimal:4.4.8:tar.gz";

  private final Ports ports = new Ports();
  private final int sshPort = ports.tcp();
  private final Child process;

  private Karaf(Path folder) throws IOException {
    // Of a key that stands twice, the last counts.
    Files.write(
        folder.resolve("etc/org.apache.karaf.shell.cfg"),
        List.of("", "sshHost=" + Loopback.HOST, "sshPort=" + sshPort),
        StandardOpenOption.APPEND);
    List<String> command = List.of(folder.resolve("bin/karaf").toString(), "server");
    process = new Child("Karaf", command, folder.resolve("karaf.log"));
    process.environment().put("KARAF_EXEC", "exec");
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
  }

  static Karaf unpack(Path home) throws IOException {
    Path download = home.resolve("download");
    // In a checkout, Maven would try to read the project.
    Programs.run(
        "env",
        "--chdir=" + home,
        "mvn",
        "--batch-mode",
        "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy",
        "-Dartifact=" + ARTIFACT,
        "-Dmdep.stripVersion",
        "-DoutputDirectory=" + download);
    Path folder = Files.createDirectory(home.resolve("karaf"));
    Path archive = download.resolve("apache-karaf-minimal.tar.gz");
    Programs.run("tar", "-xzf", archive, "--strip-components=1", "-C", folder);
    return new Karaf(folder);
  }

  /** Times it until its shell listens, and stops it in order, which keeps its cache warm. */
  Boot boot(Duration idle) throws IOException {
    long start = System.nanoTime();
    process.start();
    process.await(this::listens);
    double millis = (System.nanoTime() - start) / 1e6;
    long pid = process.pid().orElseThrow();
    Boot boot = Boot.idling(millis, pid, idle);
    ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy);
    Patience.await("Karaf to stop", () -> process.state() == Child.State.DEAD);
    return boot;
  }

  @Override
  public void close() {
    process.close();
    ports.close();
  }

  private boolean listens() {
    try {
      new Socket(InetAddress.getLoopbackAddress(), sshPort).close();
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }
}
