package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.Member;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;
import rioja.mutex.etcd.EtcdProvider;
import rioja.mutex.quorum.QuorumProvider;
import rioja.mutex.token.TokenProvider;
import rioja.quorum.BestQuorums;

/** Real coordinators and providers on a simulated clock and network. One seed gives one run. */
final class World {
  private record Event(long at, long order, Runnable action) {}

  final SplittableRandom random;
  final List<Region> regions = new ArrayList<>();
  final Map<Long, Epoch> decided = new HashMap<>();
  final List<MutexProvider> providers =
      List.of(
          new TokenProvider(),
          new QuorumProvider(new BestQuorums()),
          shared(new EtcdProvider(new MemoryStore(this))));

  double loss;
  double repeats;
  int mostDelay = 2;
  BiFunction<Region, Region, Boolean> cut = (from, to) -> false;
  Predicate<Envelope> dropped = envelope -> false;

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
  private final Map<BoardAddress, Region> seats = new HashMap<>();
  private long now;
  private long order;

  /** Regions that are each a federation of one, and not yet started. */
  World(long seed, int size) {
    random = new SplittableRandom(seed);
    for (int i = 0; i < size; i++) {
      Region region = new Region(this, new RegionName("r" + i));
      regions.add(region);
      region.boards.forEach(board -> seats.put(board, region));
    }
  }

  static World apart(long seed, int size) {
    World world = new World(seed, size);
    world.regions.forEach(Region::start);
    return world;
  }

  /** Regions that have joined before, and now all start. */
  static World federation(long seed, int size) {
    World world = new World(seed, size);
    List<Member> members =
        world.regions.stream().map(region -> new Member(region.name, region.boards)).toList();
    FederationId id = FederationId.random(world.random);
    Motion joined = new Motion(Epoch.blank(1, members, ProviderName.DEFAULT, 0), true);
    world.regions.forEach(region -> region.vote = new Vote(id, region.name, 1, null, joined));
    world.regions.forEach(Region::start);
    return world;
  }

  /** A federation in which every region grants locks. */
  static World settled(int size) {
    World world = federation(1, size);
    world.settle();
    return world;
  }

  Region region(int index) {
    return regions.get(index);
  }

  long now() {
    return now;
  }

  void after(long millis, Runnable action) {
    events.add(new Event(now + millis, order++, action));
  }

  void pass(long millis) {
    runUntil(() -> false, millis);
  }

  boolean runUntil(BooleanSupplier condition, long mostMillis) {
    long deadline = now + mostMillis;
    while (!condition.getAsBoolean()) {
      if (events.isEmpty() || events.peek().at() > deadline) {
        now = deadline;
        return false;
      }
      Event next = events.poll();
      now = next.at();
      next.action().run();
    }
    return true;
  }

  /** The result, or else what the future failed with. */
  <T> T await(CompletableFuture<T> future) {
    assertThat(runUntil(future::isDone, 60_000)).as("an answer within a minute").isTrue();
    try {
      return future.join();
    } catch (CompletionException e) {
      throw (RuntimeException) e.getCause();
    }
  }

  void settle() {
    assertThat(
            runUntil(
                () ->
                    regions.stream()
                        .allMatch(
                            region ->
                                region.state().hindrance() == null
                                    && region.state().ring().size()
                                        == region.state().members().size()),
                60_000))
        .as("settled")
        .isTrue();
  }

  void isolate(Region alone) {
    cut = (from, to) -> from == alone || to == alone;
  }

  void heal() {
    loss = 0;
    repeats = 0;
    mostDelay = 2;
    cut = (from, to) -> false;
    dropped = envelope -> false;
  }

  CompletableFuture<Void> join(Region newcomer, Region host) {
    return host.call(
            coordinator -> CompletableFuture.completedFuture(coordinator.secretary().card()))
        .thenCompose(
            card ->
                newcomer.call(
                    coordinator ->
                        CompletableFuture.completedFuture(coordinator.secretary().expect(card))))
        .thenCompose(card -> host.call(coordinator -> coordinator.secretary().admit(card)));
  }

  void carry(Region sender, BoardAddress address, Envelope envelope) {
    Region receiver = seats.get(address);
    if (cut.apply(sender, receiver) || dropped.test(envelope) || random.nextDouble() < loss) {
      return;
    }
    do {
      after(random.nextInt(1, mostDelay + 1), () -> receiver.deliver(address, envelope));
    } while (random.nextDouble() < repeats);
  }

  /** Here the regions do share their store. */
  private static MutexProvider shared(MutexProvider provider) {
    return new MutexProvider() {
      @Override
      public ProviderName name() {
        return provider.name();
      }

      @Override
      public Mutex<?> start(Circle circle) {
        return provider.start(circle);
      }
    };
  }
}
