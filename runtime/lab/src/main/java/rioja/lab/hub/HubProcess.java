package rioja.lab.hub;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Jvm;
import rioja.lab.host.LabException;
import rioja.lab.host.Patience;
import rioja.lab.host.ProcessIdentity;

/** The twin's process, as seen from outside. */
public final class HubProcess {
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final LabFiles files;
  private final ProcessIdentity identity;
  private final OutputStream tether;
  private final Thread stopOnExit = new Thread(this::stop, "lab-down");

  private HubProcess(LabFiles files, ProcessIdentity identity, OutputStream tether) {
    this.files = files;
    this.identity = identity;
    this.tether = tether;
  }

  /** Starts one in a session of its own, which the terminal's signals do not reach. */
  public static HubProcess spawn(LabFiles files, Release release) throws IOException {
    Process process =
        new ProcessBuilder(
                "setsid",
                Jvm.java(),
                // Heartbeats pass through this process, so its pauses must be short too.
                "-XX:+UseSerialGC",
                "-Xmn16m",
                "-XX:MetaspaceSize=96m",
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-cp",
                release.jar("rioja.lab").toString(),
                Hub.class.getName(),
                files.home().toString())
            .redirectErrorStream(true)
            .redirectOutput(files.hubLog().toFile())
            .start();
    ProcessIdentity identity = ProcessIdentity.of(process.pid()).orElseThrow(() -> ended(files));
    files.write(files.hub(), identity);
    HubProcess hub = new HubProcess(files, identity, process.getOutputStream());
    // The tether would end it too, but only a moment after this JVM.
    Runtime.getRuntime().addShutdownHook(hub.stopOnExit);
    return hub;
  }

  /** The one that runs for a home, if any does. */
  public static Optional<HubProcess> find(LabFiles files) throws IOException {
    if (!Files.exists(files.hub())) {
      return Optional.empty();
    }
    return Optional.of(files.read(files.hub(), ProcessIdentity.class))
        .filter(ProcessIdentity::alive)
        .map(identity -> new HubProcess(files, identity, OutputStream.nullOutputStream()));
  }

  /** Its door, once it has started all of the lab's processes. */
  public Door awaitDoor() throws IOException {
    Patience.await(
        "the lab's processes to start; see " + files.hubLog(),
        () -> {
          if (!identity.alive()) {
            throw ended(files);
          }
          return Files.exists(files.door());
        });
    return new Door(files.read(files.door(), Integer.class), files.token());
  }

  /** Lets it outlive the JVM that spawned it. */
  public void setFree() {
    Runtime.getRuntime().removeShutdownHook(stopOnExit);
    try (tether) {
      tether.write('\n');
    } catch (IOException e) {
      throw new LabException("the lab has ended: " + Child.lastWords(files.hubLog()), e);
    }
  }

  /** Returns once it has ended, and its children too. */
  public void stop() {
    identity.handle().ifPresent(this::stop);
  }

  private void stop(ProcessHandle hub) {
    List<ProcessIdentity> children =
        hub.descendants().flatMap(child -> ProcessIdentity.of(child.pid()).stream()).toList();
    long deadline = System.nanoTime() + GRACE.toNanos();
    hub.destroy();
    Patience.await(
        "the lab's processes to end",
        () -> {
          if (System.nanoTime() - deadline > 0) {
            hub.destroyForcibly();
          }
          return !identity.alive() && children.stream().noneMatch(ProcessIdentity::alive);
        });
  }

  private static LabException ended(LabFiles files) {
    return new LabException("the lab did not start: " + Child.lastWords(files.hubLog()));
  }
}
