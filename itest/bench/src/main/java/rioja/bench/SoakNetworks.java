package rioja.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import rioja.client.NetworkClient;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.http.documents.Problem;
import rioja.lab.Lab;
import rioja.platform.RefusedException;

/**
 * Creates and deletes networks of every tier, and keeps its own list of those that were accepted.
 */
final class SoakNetworks implements SoakBenchmark.Load {
  /** So few and so narrow that all fit once the faults are over. */
  private static final int MOST_ALIVE = 12;

  private static final Bandwidth RATE = Bandwidth.parse("100Mbps");
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** A network, and the region that is asked about it. */
  private record Lease(NetworkSpec spec, NetworkClient region) {}

  private final List<NetworkClient> regions;
  private final SplittableRandom random;
  private final List<Lease> alive = new ArrayList<>();

  /** Those whose last change was left without an outcome. They are deleted at the next rest. */
  private final List<Lease> doubtful = new ArrayList<>();

  private int asked;
  private int created;
  private int createdAcrossRegions;

  SoakNetworks(Lab lab, SplittableRandom random) {
    regions = lab.regions().stream().map(name -> lab.client(name).networks()).toList();
    this.random = random;
  }

  List<NetworkSpec> accepted() {
    return alive.stream().map(Lease::spec).toList();
  }

  @Override
  public void step() {
    Stopwatch.rest(PAUSE);
    boolean deleting = alive.size() == MOST_ALIVE;
    Lease lease = deleting ? alive.remove(random.nextInt(MOST_ALIVE)) : draw();
    try {
      if (deleting) {
        lease.region().delete(lease.spec().name(), false);
      } else {
        lease.region().create(lease.spec(), false);
        alive.add(lease);
        created++;
        createdAcrossRegions += crossesRegions(lease.spec()) ? 1 : 0;
      }
    } catch (RefusedException e) {
      if (Outages.explain(e)) {
        doubtful.add(lease);
      } else if (Problem.of(e).kind() != Problem.Kind.CONFLICT) {
        throw e;
      } else if (deleting) {
        alive.add(lease);
      }
    }
  }

  @Override
  public void rest() {
    for (Lease lease : doubtful) {
      try {
        Outages.outlast(() -> lease.region().delete(lease.spec().name(), false));
      } catch (RefusedException e) {
        if (e.reason() != RefusedException.Reason.NOT_FOUND) {
          throw e;
        }
      }
    }
    doubtful.clear();
  }

  void deleteAll() {
    doubtful.addAll(alive);
    alive.clear();
    rest();
  }

  @Override
  public List<Metric> metrics(boolean longRun) {
    return List.of(
        Metric.of("networksAsked", asked, "networks"),
        Metric.of("networksBuilt", created, "networks").atLeast(1),
        Metric.of("networksAcrossRegions", createdAcrossRegions, "networks").atLeastIf(longRun, 1));
  }

  private static boolean crossesRegions(NetworkSpec spec) {
    return spec.members().stream()
            .map(each -> SoakFaults.inLastChassis(each.text()))
            .distinct()
            .count()
        > 1;
  }

  /** Three members, in one chassis or in any. The last chassis is the second region. */
  private Lease draw() {
    int home = random.nextInt(SoakFaults.CHASSIS);
    boolean local = random.nextInt(3) == 0;
    Set<DeviceName> members = new LinkedHashSet<>();
    while (members.size() < 3) {
      int chassis = local || members.isEmpty() ? home : random.nextInt(SoakFaults.CHASSIS);
      members.add(new DeviceName("c" + chassis + "/s" + random.nextInt(SoakFaults.SLOTS) + "/ep0"));
    }
    return new Lease(
        new NetworkSpec(
            new NetworkName("n" + asked++), List.copyOf(members), RATE, random.nextInt(101), false),
        regions.get(home == SoakFaults.CHASSIS - 1 ? 1 : 0));
  }
}
