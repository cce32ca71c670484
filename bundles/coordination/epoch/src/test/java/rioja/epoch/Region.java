package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationState;
import rioja.coordination.federation.ManagedChassis;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.Hold;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;
import rioja.coordination.provider.RingBuilder;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.ring.CheapestRing;

/** A simulated region: two boards that take turns as its CNMS, a stored vote, and its own clock. */
final class Region implements Surroundings {

  private static final class PowerCut extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  final RegionName name;
  final List<BoardAddress> boards;
  Vote vote;
  List<MutexProvider> providers;
  List<ManagedChassis> chassis = List.of();
  RingBuilder ringBuilder = new CheapestRing();
  double clockSpeed = 1;
  boolean diesWhileSaving;

  private final World world;
  private Coordinator coordinator;
  private List<BoardAddress> seats;
  private long clockOffset;
  private long pausedUntil;

  Region(World world, RegionName name) {
    this.world = world;
    this.name = name;
    boards =
        Stream.of("ctl0", "ctl1")
            .map(board -> new BoardAddress(new BoardName(name + "/" + board), name + board))
            .toList();
    seats = boards;
    vote = Vote.first(name, world.random);
    providers = world.providers;
  }

  boolean running() {
    return coordinator != null;
  }

  void start() {
    if (!running()) {
      clockOffset = world.random.nextLong(-1_000_000, 1_000_000);
      pausedUntil = 0;
      coordinator = new Coordinator(vote, this);
      tick(coordinator);
    }
  }

  /** The other board is the next to run. */
  void crash() {
    if (running()) {
      Coordinator dead = coordinator;
      coordinator = null;
      seats = List.of(seats.get(1), seats.get(0));
      dead.retire(new RefusedException(Reason.NOT_PRIMARY, "crashed"));
    }
  }

  void pause(long millis) {
    pausedUntil = Math.max(pausedUntil, world.now() + millis);
  }

  /** Work that takes this long by the region's own clock. */
  void spend(long millis) {
    clockOffset += millis;
  }

  FederationState state() {
    return coordinator.secretary().state();
  }

  List<String> alarms() {
    return coordinator.secretary().alarms().stream()
        .map(alarm -> alarm.kind() + " " + alarm.subject())
        .toList();
  }

  CompletableFuture<Hold> acquire(Claim claim, Duration timeout) {
    return call(
        core -> {
          CompletableFuture<Hold> reply = new CompletableFuture<>();
          core.warden().acquire(claim, timeout, reply);
          return reply;
        });
  }

  CompletableFuture<Hold> renew(Claim claim) {
    return call(core -> CompletableFuture.completedFuture(core.warden().renew(claim.id())));
  }

  CompletableFuture<Boolean> release(Claim claim) {
    return call(core -> CompletableFuture.completedFuture(core.warden().release(claim.id())));
  }

  CompletableFuture<Void> use(String provider) {
    return call(core -> core.secretary().use(new ProviderName(provider)));
  }

  <T> CompletableFuture<T> call(Function<Coordinator, CompletableFuture<T>> work) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    world.after(
        0,
        () ->
            whenAwake(
                () -> {
                  try {
                    work.apply(coordinator)
                        .whenComplete(
                            (result, failure) -> {
                              if (failure == null) {
                                reply.complete(result);
                              } else {
                                reply.completeExceptionally(failure);
                              }
                            });
                  } catch (RefusedException refusal) {
                    reply.completeExceptionally(refusal);
                  }
                },
                () ->
                    reply.completeExceptionally(new RefusedException(Reason.NOT_PRIMARY, "down"))));
    return reply;
  }

  void deliver(BoardAddress address, Envelope envelope) {
    whenAwake(
        () -> {
          if (address.equals(seats.get(0))) {
            coordinator.receive(envelope);
          }
        },
        () -> {});
  }

  @Override
  public long nowMillis() {
    return clockOffset + (long) (world.now() * clockSpeed);
  }

  @Override
  public RandomGenerator random() {
    return world.random;
  }

  @Override
  public void send(BoardAddress receiver, Envelope envelope) {
    world.carry(this, receiver, envelope);
  }

  @Override
  public void save(Vote next) {
    if (!diesWhileSaving || world.random.nextBoolean()) {
      vote = next;
      Epoch epoch = next.epoch();
      if (next.accepted().decided() && !epoch.ring().isEmpty() && epoch.members().size() > 1) {
        assertThat(world.decided.computeIfAbsent(epoch.number(), number -> epoch))
            .as("one epoch for each number")
            .isEqualTo(epoch);
      }
    }
    if (diesWhileSaving) {
      diesWhileSaving = false;
      throw new PowerCut();
    }
  }

  @Override
  public List<BoardAddress> seats() {
    return seats;
  }

  @Override
  public List<ManagedChassis> chassis() {
    return chassis;
  }

  @Override
  public List<MutexProvider> providers() {
    return providers;
  }

  @Override
  public Optional<RingBuilder> ringBuilder() {
    return Optional.of(ringBuilder);
  }

  @Override
  public void record(String kind, String message) {}

  @Override
  public void wake() {
    world.after(1, () -> whenAwake(() -> {}, () -> {}));
  }

  private void tick(Coordinator owner) {
    if (coordinator == owner) {
      if (world.now() >= pausedUntil) {
        whenAwake(() -> {}, () -> {});
      }
      world.after(Timing.STEP, () -> tick(owner));
    }
  }

  private void whenAwake(Runnable work, Runnable ifDown) {
    if (!running()) {
      ifDown.run();
    } else if (world.now() < pausedUntil) {
      world.after(pausedUntil - world.now(), () -> whenAwake(work, ifDown));
    } else {
      try {
        work.run();
        coordinator.step();
      } catch (PowerCut e) {
        crash();
        ifDown.run();
        world.after(world.random.nextLong(3000), this::start);
      }
    }
  }
}
