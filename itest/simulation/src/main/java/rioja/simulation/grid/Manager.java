package rioja.simulation.grid;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import rioja.agency.Counsel;
import rioja.cluster.peer.Method;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Store;
import rioja.coordination.federation.FederationId;
import rioja.fabric.DeviceName;
import rioja.grid.core.Errands;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentInfo;
import rioja.gridmanager.Dispatcher;
import rioja.gridmanager.Surroundings;
import rioja.gridmanager.Treaty;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** One term of a region's real dispatcher. */
final class Manager implements Surroundings {
  private static final FederationId FEDERATION = new FederationId("0".repeat(32));

  /** A paused board learns that it has lost the role a moment after it wakes. */
  private static final int TICKS_DEPOSED = 3;

  final Life life;

  private final Province region;
  private final World world;
  private final Dispatcher dispatcher;
  private long seenRevision;
  private long dueMillis;
  private int deposedTicks;

  Manager(Province region, CnmsRole.Voice voice) {
    this.region = region;
    world = region.world;
    life = new Life(region, "the manager of " + region.name);
    dispatcher = new Dispatcher(voice, life.follow(Keys.LIVE, () -> {}), this);
  }

  <T> CompletableFuture<T> request(BiConsumer<Dispatcher, CompletableFuture<T>> work) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    life.hear(
        () -> {
          dueMillis = 0;
          try {
            work.accept(dispatcher, reply);
          } catch (RefusedException refusal) {
            reply.completeExceptionally(refusal);
          }
        });
    return reply;
  }

  void tick(boolean active) {
    life.act(
        () -> {
          if (!active && ++deposedTicks > TICKS_DEPOSED) {
            life.kill();
          } else if (seenRevision != region.etcd.revision() || world.nowMillis() >= dueMillis) {
            seenRevision = region.etcd.revision();
            dueMillis = world.nowMillis() + Dispatcher.STEP_MILLIS;
            step();
          }
        });
  }

  @Override
  public Store store() {
    return life;
  }

  @Override
  public long nowMillis() {
    return world.nowMillis();
  }

  @Override
  public long time() {
    return world.nowMillis();
  }

  /** A jar is a version of the one agent, and some padding. */
  @Override
  public AgentInfo verify(byte[] jar) {
    return new AgentInfo(Census.NAME, Byte.toString(jar[0]), Blob.digest(jar), jar.length);
  }

  @Override
  public Optional<Map<DeviceName, Integer>> hopsFrom(DeviceName endpoint) {
    return Optional.of(region.hops);
  }

  @Override
  public boolean siteHas(DeviceName endpoint) {
    return region.hops.containsKey(endpoint);
  }

  @Override
  public List<RegionName> neighbours() {
    return world.regions.stream()
        .filter(each -> !each.equals(region))
        .map(each -> each.name)
        .toList();
  }

  @Override
  public Optional<FederationId> federation() {
    return Optional.of(FEDERATION);
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    Agency agency =
        region.agencies.stream().filter(each -> each.board.equals(board)).findFirst().orElseThrow();
    Counsel counsel = agency.counsel();
    return call(
        agency.life(),
        method,
        () ->
            request instanceof Errands.Split split
                ? counsel.split(split)
                : counsel.merge((Errands.Merge) request),
        deadline);
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      RegionName other, Method<Q, A> method, Q request, Duration deadline) {
    Manager there =
        world.regions.stream()
            .filter(each -> each.name.equals(other))
            .findFirst()
            .orElseThrow()
            .manager();
    return call(
        there.life,
        method,
        () ->
            request instanceof Treaty.Greeting greeting
                ? there.dispatcher.offer(greeting)
                : there.dispatcher.attend((Treaty.Commission) request),
        deadline);
  }

  @Override
  public void record(String kind, String subject, String message) {
    world.note(kind + " " + subject + ": " + message);
  }

  private <A extends Record> CompletableFuture<A> call(
      Life callee, Method<?, A> method, Supplier<Record> handler, Duration deadline) {
    return world
        .call(life, callee, () -> method.answer().cast(handler.get()), deadline)
        .whenComplete((answer, failure) -> dueMillis = 0);
  }

  private void step() {
    try {
      dispatcher.step();
    } catch (RefusedException passing) {
      world.note("the manager of %s waits: %s".formatted(region.name, passing.getMessage()));
    }
  }
}
