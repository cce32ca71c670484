package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import rioja.client.RegionStatus;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Event;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.records.Revision;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.routing.RouteTables.Route;
import rioja.lab.Lab;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Child;
import rioja.lab.host.Patience;
import rioja.twin.Stats;

/** A test that begins with a whole, quiet chassis, whatever the test before it left behind. */
@ExtendWith(SharedLab.class)
@Timeout(400)
abstract class InTheLab {
  @TempDir Path folder;
  Lab lab;
  Cli rioja;
  String primary;
  String standby;
  private Stats atStart;
  private List<Event> earlierEvents;

  @BeforeEach
  final void putEverythingRight(Lab shared) {
    lab = shared;
    rioja = Cli.in(lab.home());
    lab.start("etcd");
    for (String controller : SharedLab.CONTROLLERS) {
      if (lab.process(controller).state() == Child.State.DEAD) {
        lab.start(controller);
      }
      lab.thaw(controller);
      lab.rejoin(controller);
    }
    lab.insert("c0");
    eventually(() -> rioja.ok("apply --disruptive", save(Sites.USUAL)));
    settle();
    // This also forgets flaps, so that the tests' faults do not add up to a quarantine.
    for (PortView link : rioja.items(PortView.class, "links")) {
      lab.mend(link.port().toString());
      rioja.ok("port enable", link.port());
    }
    awaitHealth();
    primary = roles().primary().text();
    standby = roles().standby().text();
    atStart = lab.stats();
    earlierEvents = events();
  }

  @AfterEach
  final void noWriteWasUnsafe() {
    assertThat(counted().unsafeStates()).isZero();
  }

  static void eventually(Runnable assertions) {
    await().pollDelay(Duration.ZERO).atMost(Patience.LIMIT).untilAsserted(assertions::run);
  }

  /** Waits for two controllers, every node, and no alarm. */
  final void awaitHealth() {
    eventually(
        () -> {
          settle();
          assertThat(roles().standby()).isNotNull();
          assertThat(nodes()).allMatch(node -> node.state() == DeviceState.ONLINE);
          assertThat(alarms()).isEmpty();
        });
  }

  final void settle() {
    rioja.ok("wait --chassis c0 --timeout 2m");
  }

  /** Changes the lab, and waits until Rioja has dealt with that. */
  final void after(String command) {
    rioja.ok(command);
    settle();
  }

  final Path save(String site) {
    return Sites.save(folder, site);
  }

  /** What the twin has counted during this test. */
  final Stats counted() {
    return lab.stats().since(atStart);
  }

  final Dump dump() {
    return new Dump(rioja.json(JsonNode.class, "lab dump"));
  }

  final ChassisStatus roles() {
    return rioja.json(RegionStatus.class, "status").chassis().get(0);
  }

  final long revision() {
    return rioja.json(Revision[].class, "site history")[0].number();
  }

  final List<NodeView> nodes() {
    return rioja.items(NodeView.class, "nodes");
  }

  final List<Route> routes() {
    return rioja.items(Route.class, "routes");
  }

  /** Each as its kind and its subject. */
  final List<String> alarms() {
    return rioja.items(RaisedAlarm.class, "alarms").stream()
        .map(alarm -> alarm.kind() + " " + alarm.subject())
        .toList();
  }

  /** The events of this test, each as its kind and its subject. */
  final List<String> news() {
    return events().stream()
        .filter(event -> !earlierEvents.contains(event))
        .map(event -> event.kind() + " " + event.subject())
        .toList();
  }

  /** The boards' addresses under {@code /BOX}, from the highest rank down. */
  final List<String> box() {
    String prefix = "/BOX/c0/NMS/";
    return lab.keys(prefix).stream()
        .sorted(
            Comparator.comparing(entry -> -Long.parseLong(entry.key().substring(prefix.length()))))
        .map(EtcdKeys.Entry::value)
        .toList();
  }

  final String url(String controller) {
    return lab.process(controller).url();
  }

  private List<Event> events() {
    return rioja.items(Event.class, "events --limit 1000");
  }
}
