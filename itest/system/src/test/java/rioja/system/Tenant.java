package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.client.NetworkClient;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.NetworkState.Tier;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.http.documents.Problem;
import rioja.lab.host.Patience;
import rioja.platform.RefusedException;

/**
 * A client of one region of {@link Sites#THREE_REGIONS}. It keeps its own list of the networks that
 * were accepted, and looks again whenever an outcome is unknown.
 */
final class Tenant {
  private static final int CHASSIS = 4;
  private static final int ENDPOINTS = 6;
  private static final List<Bandwidth> RATES =
      Stream.of("50Mbps", "100Mbps", "250Mbps", "1Gbps").map(Bandwidth::parse).toList();

  /** Together, the tenants then want more than the fibres carry. */
  private static final int MOST_ALIVE = 20;

  private final String name;
  private final NetworkClient networks;
  private final List<Integer> home;
  private final SplittableRandom random;
  private final List<NetworkSpec> alive = new ArrayList<>();
  private final List<Tier> created = new CopyOnWriteArrayList<>();
  private int asked;
  private int refusals;
  private int doubts;

  /** The home is the numbers of its region's chassis. */
  Tenant(NetworkClient networks, List<Integer> home, long seed) {
    this.networks = networks;
    this.home = home;
    name = "t" + seed;
    random = new SplittableRandom(seed);
  }

  List<NetworkSpec> alive() {
    return alive;
  }

  /** The tier of each network that it has had. Any thread may ask. */
  List<Tier> created() {
    return created;
  }

  int refusals() {
    return refusals;
  }

  /** How often it was left without an outcome. */
  int doubts() {
    return doubts;
  }

  /** Asks for one network, and deletes one if it was refused or has enough. */
  void act() {
    NetworkSpec wanted = draw();
    Optional<NetworkState> built = insist(() -> create(wanted));
    if (built.isPresent()) {
      assertThat(built.get().spec()).isEqualTo(wanted);
      alive.add(wanted);
      created.add(built.get().tier());
    } else {
      refusals++;
    }
    if (alive.size() > MOST_ALIVE || (built.isEmpty() && !alive.isEmpty())) {
      deleteOne();
    }
  }

  void deleteAll() {
    while (!alive.isEmpty()) {
      deleteOne();
    }
  }

  private Optional<NetworkState> create(NetworkSpec wanted) {
    try {
      return Optional.of(networks.create(wanted, false));
    } catch (RefusedException refusal) {
      if (refusal.reason() != RefusedException.Reason.CONFLICT) {
        throw refusal;
      }
      assertThat(Problem.of(refusal).kind())
          .as(refusal.getMessage())
          .isEqualTo(Problem.Kind.CONFLICT);
      // An earlier try may have taken the name.
      return find(wanted.name());
    }
  }

  private Optional<NetworkState> find(NetworkName wanted) {
    return unlessAbsent(() -> networks.show(wanted));
  }

  private void deleteOne() {
    NetworkName doomed = alive.remove(random.nextInt(alive.size())).name();
    int before = doubts;
    Optional<NetworkState> last = insist(() -> unlessAbsent(() -> networks.delete(doomed, false)));
    assertThat(last.isPresent() || doubts > before).as("%s was still there", doomed).isTrue();
  }

  private static Optional<NetworkState> unlessAbsent(Supplier<NetworkState> request) {
    try {
      return Optional.of(request.get());
    } catch (RefusedException refusal) {
      if (refusal.reason() != RefusedException.Reason.NOT_FOUND) {
        throw refusal;
      }
      return Optional.empty();
    }
  }

  private Optional<NetworkState> insist(Supplier<Optional<NetworkState>> request) {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Patience.LIMIT)
        .dontCatchUncaughtExceptions()
        .ignoreExceptionsMatching(this::leavesDoubt)
        .until(request::get, any -> true);
  }

  private boolean leavesDoubt(Throwable failure) {
    boolean doubt =
        failure instanceof RefusedException refusal
            && refusal.reason() == RefusedException.Reason.UNAVAILABLE;
    doubts += doubt ? 1 : 0;
    return doubt;
  }

  /** Two to four members, at least one of them at home. */
  private NetworkSpec draw() {
    int first = home.get(random.nextInt(home.size()));
    List<Integer> reach =
        switch (random.nextInt(3)) {
          case 0 -> List.of(first);
          case 1 -> home;
          default -> IntStream.range(0, CHASSIS).boxed().toList();
        };
    int size = random.nextInt(2, 5);
    Set<DeviceName> members = new LinkedHashSet<>();
    while (members.size() < size) {
      int chassis = members.isEmpty() ? first : reach.get(random.nextInt(reach.size()));
      members.add(new DeviceName("c" + chassis + "/ep" + random.nextInt(ENDPOINTS)));
    }
    return new NetworkSpec(
        new NetworkName(name + "-" + asked++),
        List.copyOf(members),
        RATES.get(random.nextInt(RATES.size())),
        NetworkSpec.DEFAULT_PRIORITY,
        false);
  }
}
