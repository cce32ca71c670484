package rioja.lab.hub;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.client.Context;
import rioja.client.Contexts;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.lab.LabPlan;
import rioja.lab.ProcessStatus;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.twin.Blueprints;
import rioja.platform.RefusedException;
import rioja.twin.Twin;
import rioja.twin.server.TwinServer;

/** All that a lab consists of: the twin, and the processes around it. */
public final class Rack {
  private final LabFiles files;
  private final TwinServer twin;
  private final Stations stations;

  Rack(LabFiles files, LabPlan plan, Release release) throws IOException {
    Site site = plan.readHardware();
    this.files = files;
    twin =
        TwinServer.start(
            new Twin(Blueprints.of(site)), 0, Duration.ofNanos(plan.delayMicros() * 1000));
    stations = new Stations(files, plan, site, release, twin.port());
    Site managed = plan.readSite();
    for (Chassis chassis : site.chassis()) {
      if (managed.find(chassis.name()).isEmpty()) {
        new Order.Pull(chassis.name().text()).make(this);
      }
    }
  }

  /** Starts every process, and tells clients where the boards are. */
  void powerUp() throws IOException {
    stations.startAll();
    new Contexts(files.home()).save(Contexts.LAB, new Context(stations.addresses(), files.login()));
  }

  void powerDown() {
    stations.close();
    try {
      files.removeContext();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Stations stations() {
    return stations;
  }

  List<ProcessStatus> processes() {
    long pid = ProcessHandle.current().pid();
    String log = files.hubLog().toString();
    var self = new ProcessStatus("twin", null, Child.State.RUNNING, false, false, pid, null, log);
    return Stream.concat(Stream.of(self), stations.statuses().stream()).toList();
  }

  <T> T ask(Function<Twin, T> question) {
    try {
      return twin.call(question);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, String.valueOf(e.getMessage()));
    }
  }

  void change(Consumer<Twin> change) {
    ask(
        twin -> {
          change.accept(twin);
          return twin;
        });
  }
}
