package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationState;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.MutexProvider;

/** One seeded run: clients contend through a storm of faults, and must all be served after it. */
final class Storm {
  private static final long RECOVERY_MILLIS = 90_000;
  private static final long LONGEST_PAUSE_MILLIS = 9000;

  final World world;
  private final List<Client> clients = new ArrayList<>();
  private final List<Resource> resources;
  private final List<Runnable> faults =
      List.of(
          this::spoilNetwork,
          this::partition,
          this::isolateHolder,
          this::cutSomeLinks,
          this::calmNetwork,
          this::calmNetwork,
          this::crash,
          this::crashWhileSaving,
          this::pause,
          this::exchange,
          this::exchange,
          this::upgradeProvider,
          this::changeCosts,
          this::removeRegion,
          this::joinRegion);

  Storm(long seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    world =
        World.federation(
            seed, random.nextInt(3) == 0 ? random.nextInt(1, 17) : random.nextInt(2, 6));
    resources = Stream.of("a", "b").map(name -> new Resource(world, new LockName(name))).toList();
    for (Region region : world.regions) {
      region.clockSpeed = random.nextDouble(0.98, 1.02);
      for (int i = random.nextInt(1, 3); i > 0; i--) {
        clients.add(new Client(world, region, resources));
      }
    }
  }

  /** Throws {@link AssertionError} if a guarantee is broken. */
  void run() {
    world.pass(6000);
    for (int i = world.random.nextInt(3, 12); i > 0; i--) {
      faults.get(world.random.nextInt(faults.size())).run();
      world.pass(
          world.random.nextBoolean() ? world.random.nextLong(30) : world.random.nextLong(9000));
    }
    world.heal();
    for (Region region : world.regions) {
      region.diesWhileSaving = false;
      region.providers = world.providers;
      region.start();
    }
    world.pass(LONGEST_PAUSE_MILLIS);
    recover();
  }

  private void recover() {
    long deadline = world.now() + RECOVERY_MILLIS;
    do {
      assertThat(world.now()).as("the time when all regions take part again").isLessThan(deadline);
      world.regions.stream()
          .filter(region -> !region.vote.isMember())
          .findFirst()
          .ifPresent(outsider -> world.join(outsider, anyMember()));
      world.pass(2000);
    } while (!world.regions.stream().allMatch(this::takesPartWithAll));
    // A client claims again only after an answer, so this needs every open claim to be answered.
    clients.forEach(client -> client.unruly = false);
    assertThat(
            world.runUntil(
                () -> clients.stream().allMatch(client -> client.served > 0), RECOVERY_MILLIS))
        .as("every client is served once the faults stop")
        .isTrue();
    assertThat(clients).flatExtracting(client -> client.failures).isEmpty();
  }

  private boolean takesPartWithAll(Region region) {
    FederationState state = region.state();
    return state.hindrance() == null && state.ring().size() == world.regions.size();
  }

  private void spoilNetwork() {
    world.loss = world.random.nextDouble(0.4);
    world.repeats = world.random.nextDouble(0.3);
    world.mostDelay = List.of(5, 100, 1000, 4000).get(world.random.nextInt(4));
  }

  private void calmNetwork() {
    world.heal();
  }

  private void partition() {
    Set<Region> side =
        world.regions.stream()
            .filter(region -> world.random.nextBoolean())
            .collect(Collectors.toSet());
    world.cut = (from, to) -> side.contains(from) != side.contains(to);
  }

  private void isolateHolder() {
    world.runUntil(() -> lingerer().isPresent(), 5000);
    lingerer().ifPresent(world::isolate);
    world.pass(world.random.nextLong(12_000));
  }

  private Optional<Region> lingerer() {
    return resources.stream().flatMap(resource -> resource.lingerer().stream()).findFirst();
  }

  private void cutSomeLinks() {
    Set<List<Region>> oneWay =
        Stream.generate(() -> List.of(any(), any()))
            .limit(world.regions.size())
            .collect(Collectors.toSet());
    world.cut = (from, to) -> oneWay.contains(List.of(from, to));
  }

  private void crash() {
    Region victim = any();
    victim.crash();
    world.after(world.random.nextLong(10_000), victim::start);
  }

  private void crashWhileSaving() {
    any().diesWhileSaving = true;
    exchange();
  }

  private void pause() {
    any().pause(world.random.nextLong(LONGEST_PAUSE_MILLIS));
  }

  private void exchange() {
    any().use(anyProvider().name().text());
  }

  private void upgradeProvider() {
    Region region = any();
    MutexProvider replaced = anyProvider();
    region.providers = world.providers.stream().filter(provider -> provider != replaced).toList();
    world.after(world.random.nextLong(2000), () -> region.providers = world.providers);
  }

  private void changeCosts() {
    List<CostLink> links = new ArrayList<>();
    world.regions.forEach(region -> links.add(new CostLink(region.name.text(), "hub", 100)));
    links.add(new CostLink(any().name.text(), any().name.text(), 1));
    // An exact ring of many regions takes too long to find in every epoch of every run.
    if (world.regions.size() <= 8) {
      any().call(coordinator -> coordinator.secretary().setCosts(links));
    }
  }

  private void removeRegion() {
    RegionName leaver = any().name;
    any().call(coordinator -> coordinator.secretary().remove(leaver));
  }

  private void joinRegion() {
    world.regions.stream()
        .filter(region -> !region.vote.isMember())
        .findFirst()
        .ifPresent(outsider -> world.join(outsider, any()));
  }

  private Region anyMember() {
    return Stream.generate(this::any)
        .limit(100)
        .filter(region -> region.vote.isMember())
        .findFirst()
        .orElseGet(this::any);
  }

  private MutexProvider anyProvider() {
    return world.providers.get(world.random.nextInt(world.providers.size()));
  }

  private Region any() {
    return world.region(world.random.nextInt(world.regions.size()));
  }
}
