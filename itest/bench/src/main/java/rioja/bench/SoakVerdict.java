package rioja.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import rioja.client.RiojaClient;
import rioja.cluster.network.NetworkState;
import rioja.cluster.region.CheckReport;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.lab.Lab;
import rioja.lab.host.Patience;
import rioja.simulation.network.NetworkJudge;

/** Judges a soak's lab at rest: by what the boards say, and by what the twin's switches hold. */
final class SoakVerdict {
  private static final Duration LOOK = Duration.ofSeconds(2);

  private final Lab lab;
  private final List<RiojaClient> regions;
  private final SoakNetworks networks;
  private final Consumer<String> log;
  private int unconverged;
  private int networkFaults;
  private int alarms;

  SoakVerdict(Lab lab, SoakNetworks networks, Consumer<String> log) {
    this.lab = lab;
    regions = lab.regions().stream().map(lab::client).toList();
    this.networks = networks;
    this.log = log;
  }

  /** Ends any quarantine, which may last an hour, and waits for the regions to converge. */
  void settle() {
    for (RiojaClient region : regions) {
      region.settle(Patience.LIMIT);
      for (PortView port : region.all().ports().items()) {
        if (port.state() == PortView.State.QUARANTINED) {
          region.chassis(port.port().device().chassis()).setPortEnabled(port.port(), true);
        }
      }
    }
    unconverged += lasting(this::fabricFaults);
  }

  void judge() {
    unconverged += lasting(this::fabricFaults);
    networkFaults += lasting(this::networkFaults);
    alarms += lasting(this::alarms);
  }

  List<Metric> metrics() {
    return List.of(
        Metric.of("unsafeStates", lab.stats().unsafeStates(), "writes").atMost(0),
        Metric.of("fabricFaults", unconverged, "faults").atMost(0),
        Metric.of("networkFaults", networkFaults, "faults").atMost(0),
        Metric.of("alarmsAtRest", alarms, "alarms").atMost(0));
  }

  /** Counts what is still wrong when the boards have had ample time. */
  private int lasting(Supplier<List<String>> faults) {
    long deadline = System.nanoTime() + Patience.LIMIT.toNanos();
    while (true) {
      regions.forEach(region -> region.settle(Patience.LIMIT));
      List<String> found = Outages.outlast(faults);
      if (found.isEmpty() || System.nanoTime() - deadline > 0) {
        found.forEach(fault -> log.accept("WRONG: " + fault));
        return found.size();
      }
      Stopwatch.rest(LOOK);
    }
  }

  private List<String> fabricFaults() {
    List<String> faults = new ArrayList<>();
    for (RiojaClient region : regions) {
      region.status().chassis().stream()
          .filter(chassis -> chassis.primary() == null || chassis.standby() == null)
          .forEach(chassis -> faults.add("a role is vacant: " + chassis));
      region.all().nodes().items().stream()
          .filter(node -> node.state() != DeviceState.ONLINE)
          .forEach(node -> faults.add(node.name() + " is " + node.state()));
      CheckReport report = region.cnms().check(Patience.LIMIT);
      if (!report.passed()) {
        faults.add(report.toString());
      }
    }
    NetworkJudge judge = judgeOfTheTwin();
    faults.addAll(judge.cycles());
    faults.addAll(
        judge.unjoined(
            List.of(), (a, b) -> SoakFaults.inLastChassis(a) == SoakFaults.inLastChassis(b)));
    return faults;
  }

  private List<String> alarms() {
    return regions.stream()
        .flatMap(region -> region.all().alarms().items().stream())
        .map(alarm -> "still raised: " + alarm)
        .toList();
  }

  private List<String> networkFaults() {
    List<NetworkSpec> accepted = networks.accepted();
    List<NetworkState> listed =
        regions.stream().flatMap(region -> region.networks().list().stream()).toList();
    List<String> faults = new ArrayList<>();
    accepted.stream()
        .filter(spec -> listed.stream().noneMatch(each -> each.spec().equals(spec)))
        .forEach(spec -> faults.add(spec.name() + " was accepted, and is lost"));
    for (NetworkState network : listed) {
      if (!accepted.contains(network.spec())) {
        faults.add(network.name() + " was refused or deleted, and is there");
      } else if (network.state() != NetworkState.State.ACTIVE) {
        faults.add(network.name() + " is " + network.state() + ": " + network.trouble());
      }
    }
    List<NetworkJudge.Network> active =
        accepted.stream().map(spec -> NetworkJudge.Network.of(spec, true)).toList();
    NetworkJudge judge = judgeOfTheTwin();
    faults.addAll(judge.faults(active));
    if (!booked().equals(judge.loads(active))) {
      faults.add("the books hold " + booked() + ", and the switches " + judge.loads(active));
    }
    return faults;
  }

  private Map<String, Long> booked() {
    return regions.stream()
        .flatMap(region -> region.networks().capacity(null, null, true).stream())
        .collect(
            Collectors.toMap(
                link -> link.from().toString(), link -> link.reserved().bitsPerSecond()));
  }

  private NetworkJudge judgeOfTheTwin() {
    return NetworkJudge.of(lab.dump(), any -> NetworkJudge.USUAL_CAPACITY);
  }
}
