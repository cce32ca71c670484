package rioja.simulation.network;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.network.NetworkState;
import rioja.cluster.region.RegionRoute;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.routing.balanced.BalancedEngine;
import rioja.simulation.Bug;
import rioja.simulation.Referee;
import rioja.simulation.Run;
import rioja.simulation.region.Headquarters;
import rioja.simulation.region.RandomRegion;
import rioja.twin.Stats;

/**
 * One seeded run: one to three random regions come up, and their networks go through overlapping
 * orders and faults. Between the storms come single events whose effect is judged exactly.
 */
public final class NetworkSimulation implements Run {
  /** The bugs that can be planted here. */
  public static final Set<Bug> BUGS = Set.of(Bug.NO_SCREENS, Bug.NO_PINS, Bug.NO_DECISION);

  /** Longer than a sweep, and than the pause between two searches for other fibres. */
  private static final long UNPROMPTED_MILLIS = 8000;

  /** The boards save their books in their own time. */
  private static final long SAVING_MILLIS = 600;

  private final SplittableRandom random;
  private final String siteFile;
  private final World world;
  private final Client client;
  private final RandomOrders orders;
  private final NetworkReferee referee;
  private final Sentry sentry;
  private final NetworkMischief mischief;

  public NetworkSimulation(long seed, Bug bug) {
    random = new SplittableRandom(seed);
    siteFile = randomSite(random);
    world = new World(siteFile, random, bug);
    if (random.nextBoolean()) {
      world.rig().useEngine(Optional.of(new BalancedEngine()));
    }
    client = new Client(world);
    orders = new RandomOrders(world, client);
    referee = new NetworkReferee(world, client);
    sentry = new Sentry(world, client);
    mischief = new NetworkMischief(world, referee.ofChassis());
  }

  static String randomSite(SplittableRandom random) {
    int regions = 1 + random.nextInt(3);
    List<Integer> sizes = random.ints(regions, 1, regions == 3 ? 3 : 4).boxed().toList();
    return new RandomRegion(random, sizes).siteFile(Set.of());
  }

  @Override
  public Optional<String> run() {
    try (world) {
      return Run.outcome(world.rig(), this::play);
    }
  }

  @Override
  public int faults() {
    return mischief.faults();
  }

  @Override
  public String story() {
    return Run.story(siteFile, world.rig());
  }

  private void play() {
    world.start();
    askForRoutes();
    String pristine = world.twin().dump();
    createInPeace();
    loseManagement(mischief::hurtManagement);
    int calm = world.rig().journal().size();
    storm(false);
    deleteAll();
    Referee.require(
        pristine.equals(world.twin().dump()) || mayHaveAdoptedPaths(calm),
        () -> "the tables are not as they were at the start");
    createInPeace();
    loseManagement(mischief::emptyEtcd);
    breakOneThing();
    storm(true);
    repair();
    loseManagement(mischief::hurtManagement);
    deleteAll();
  }

  /**
   * With 16-bit IDs, a takeover without etcd, amid a change or with no view, cannot tell what the
   * networks hide. Only one that says so is excused.
   */
  private boolean mayHaveAdoptedPaths(int sinceEvent) {
    return world.site().idSize() == IdSize.BITS_16
        && world.rig().journal().stream()
            .skip(sinceEvent)
            .anyMatch(event -> event.message().startsWith("a charter read from the switches"));
  }

  private void askForRoutes() {
    for (Province each : world.provinces()) {
      List<DeviceName> here =
          orders.payload().stream()
              .filter(name -> each.chassis().contains(name.chassis()))
              .toList();
      DeviceName a = world.pick(here);
      DeviceName b = world.pick(here);
      Headquarters cnms = each.headquarters();
      if (cnms.orders().onDemand() && !a.chassis().equals(b.chassis())) {
        cnms.<RegionRoute>outcome(
            cnms.ask((core, reply) -> core.addRoute(a.text(), b.text(), reply)));
        world.converge();
      }
    }
  }

  /** Each network must hold as soon as it is granted, and move no other. */
  private void createInPeace() {
    world.note("PHASE", "creations");
    for (int n = 3 + random.nextInt(4); n > 0; n--) {
      sentry.guarding(
          referee.requireSound(true),
          () -> {
            CompletableFuture<NetworkState> answer =
                client.create(orders.spec(random.nextInt(4) == 0), false);
            world.await("an answer", answer::isDone);
          });
    }
    referee.requireSound(true);
    referee.requireCleanCheck();
    world.rig().run(SAVING_MILLIS);
  }

  /** Guarantee 1. */
  private void loseManagement(Runnable fault) {
    world.note("PHASE", "a loss of management");
    Stats earlier = world.twin().stats();
    fault.run();
    mischief.relent();
    world.converge();
    long changes = world.twin().stats().since(earlier).routeChanges();
    Referee.require(changes == 0, () -> changes + " routes changed for a loss of management");
    referee.requireSound(true);
  }

  private void storm(boolean ofFabric) {
    world.note("PHASE", "a storm");
    mischief.setUnruly(random.nextBoolean());
    for (int n = 12 + random.nextInt(20); n > 0; n--) {
      switch (random.nextInt(ofFabric ? 25 : 18)) {
        case 0, 1 -> mischief.hurtManagement();
        case 2, 3, 4, 5 -> mischief.ambush();
        case 18, 19, 20, 21, 22, 23 -> mischief.hurtFabric();
        case 24 -> emptyEtcdAtRest();
        default -> orders.any();
      }
      world.rig().run(random.nextInt(List.of(5, 200, 1500).get(random.nextInt(3))));
    }
    mischief.relent();
    world.await("the last answers", client::idle);
    world.converge();
    referee.requireSound(!ofFabric);
  }

  /** What no board has saved yet is lost with etcd. The orders and faults after it do not wait. */
  private void emptyEtcdAtRest() {
    mischief.relent();
    world.await("the last answers", client::idle);
    world.converge();
    referee.requireSound(false);
    world.rig().run(SAVING_MILLIS);
    mischief.emptyEtcd();
  }

  private void breakOneThing() {
    world.note("PHASE", "one fault");
    mischief.hurtFabric();
    world.rig().run(UNPROMPTED_MILLIS);
    referee.requireSound(false);
    repair();
  }

  private void repair() {
    mischief.repairEverything();
    world.converge();
    referee.requireRecovered(referee.requireSound(true));
    referee.requireCleanCheck();
  }

  private void deleteAll() {
    world.note("PHASE", "deletions");
    client.accepted().forEach(spec -> world.outcome(client.delete(spec, false)));
    world.converge();
    referee.requireSound(true);
    world
        .provinces()
        .forEach(
            each ->
                NetworkReferee.requireNone(
                    each.records().stream().map(key -> key + " is left").toList()));
    NetworkJudge judge = referee.judge();
    for (DeviceName from : orders.payload()) {
      for (DeviceName to : orders.payload()) {
        Referee.require(
            world.provinceOf(from).equals(world.provinceOf(to))
                || !judge.delivers(from.text(), to.text()),
            () -> from + " still reaches " + to);
      }
    }
  }
}
