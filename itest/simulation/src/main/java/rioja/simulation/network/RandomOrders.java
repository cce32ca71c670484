package rioja.simulation.network;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import rioja.cluster.network.NetworkChange;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;

/** Draws networks of all tiers, and changes of them. */
final class RandomOrders {
  private static final List<Long> MEGABITS = List.of(50L, 200L, 400L, 700L, 1000L, 1500L, 2500L);

  private final World world;
  private final Client client;
  private final SplittableRandom random;
  private final List<DeviceName> payload;
  private int drawn;

  RandomOrders(World world, Client client) {
    this.world = world;
    this.client = client;
    random = world.random();
    payload =
        Device.endpoints(world.site().chassis().stream().flatMap(Chassis::possibleDevices))
            .filter(each -> each.kind() != Device.Kind.CONTROLLER)
            .map(Device.Endpoint::name)
            .toList();
  }

  List<DeviceName> payload() {
    return payload;
  }

  /** Nobody waits for it. */
  @SuppressWarnings("FutureReturnValueIgnored") // The client takes the answer.
  void any() {
    List<NetworkSpec> known = client.accepted();
    boolean dryRun = random.nextInt(10) == 0;
    switch (known.isEmpty() ? 0 : random.nextInt(4)) {
      case 0, 1 -> client.create(spec(random.nextInt(4) == 0), dryRun);
      case 2 -> client.update(world.pick(known), change(), dryRun);
      default -> client.delete(world.pick(known), dryRun);
    }
  }

  NetworkSpec spec(boolean isolated) {
    return new NetworkSpec(
        new NetworkName("n" + drawn++),
        members(isolated),
        bandwidth(),
        random.nextInt(101),
        isolated);
  }

  private NetworkChange change() {
    boolean isolated = random.nextInt(3) == 0;
    return new NetworkChange(
        random.nextBoolean() ? members(isolated) : null,
        random.nextBoolean() ? bandwidth() : null,
        random.nextBoolean() ? random.nextInt(101) : null,
        random.nextBoolean() ? isolated : null);
  }

  private Bandwidth bandwidth() {
    return new Bandwidth(world.pick(MEGABITS) * 1_000_000);
  }

  private List<DeviceName> members(boolean isolated) {
    DeviceName first = world.pick(payload);
    Set<ChassisName> scope =
        switch (random.nextInt(4)) {
          case 0 -> Set.of(first.chassis());
          case 1 -> world.provinceOf(first).chassis();
          default -> payload.stream().map(DeviceName::chassis).collect(Collectors.toSet());
        };
    List<DeviceName> pool =
        payload.stream().filter(each -> scope.contains(each.chassis())).toList();
    Set<DeviceName> members = new TreeSet<>(Set.of(first));
    for (int size = Math.min(pool.size(), 2 + random.nextInt(isolated ? 2 : 4));
        members.size() < size; ) {
      members.add(world.pick(pool));
    }
    Set<ChassisName> chassis =
        members.stream().map(DeviceName::chassis).collect(Collectors.toSet());
    // With 16-bit IDs little else can be isolated.
    boolean whole =
        isolated
            && chassis.size() > 1
            && random.nextInt(4) > 0
            && world.site().idSize() == IdSize.BITS_16;
    return pool.stream()
        .filter(each -> whole ? chassis.contains(each.chassis()) : members.contains(each))
        .toList();
  }
}
