package rioja.simulation.grid;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.region.RegionName;
import rioja.platform.RefusedException;
import rioja.simulation.Referee;

/** Regions with a manager and some agencies each, on one thread. */
final class World {
  static final long TICK_MILLIS = 20;

  private static final long PATIENCE_MILLIS = 300_000;

  private record Appointment(long atMillis, long order, Runnable action) {}

  final SplittableRandom random;
  final List<Province> regions = new ArrayList<>();
  final List<String> journal = new ArrayList<>();

  /** Calls are lost, or their answers are, this often. */
  double loss;

  /** A planted bug: etcd takes an agency's writes without comparing its assignment. */
  boolean unfenced;

  private final Queue<Appointment> agenda =
      new PriorityQueue<>(
          Comparator.comparingLong(Appointment::atMillis).thenComparingLong(Appointment::order));
  private long nowMillis;
  private long appointments;

  World(long seed) {
    random = new SplittableRandom(seed);
  }

  Province addRegion() {
    Province region = new Province(this, new RegionName("r" + regions.size()));
    regions.add(region);
    return region;
  }

  long nowMillis() {
    return nowMillis;
  }

  void note(String what) {
    journal.add(nowMillis + " ms: " + what);
  }

  void after(long millis, Runnable action) {
    agenda.add(new Appointment(nowMillis + millis, appointments++, action));
  }

  void run(long millis) {
    long end = nowMillis + millis;
    while (nowMillis < end) {
      tick();
    }
  }

  void await(String what, BooleanSupplier condition) {
    long end = nowMillis + PATIENCE_MILLIS;
    while (!condition.getAsBoolean()) {
      Referee.require(nowMillis < end, () -> "waited in vain for " + what);
      tick();
    }
  }

  /** Gives the answer, or throws what it failed with. */
  <T> T await(CompletableFuture<T> answer) {
    await("an answer", answer::isDone);
    try {
      return answer.join();
    } catch (CompletionException failure) {
      throw (RuntimeException) requireNonNull(failure.getCause());
    }
  }

  /** Delivers a call to a process, if it is up, and fails it by its deadline otherwise. */
  <A> CompletableFuture<A> call(Life caller, Life callee, Supplier<A> handler, Duration deadline) {
    CompletableFuture<A> answer = new CompletableFuture<>();
    after(
        deadline.toMillis(),
        () -> caller.hear(() -> answer.completeExceptionally(new NoAnswerException("no answer"))));
    after(TICK_MILLIS, () -> callee.act(() -> serve(caller, callee, handler, answer)));
    return answer;
  }

  private <A> void serve(
      Life caller, Life callee, Supplier<A> handler, CompletableFuture<A> answer) {
    if (random.nextDouble() < loss) {
      return;
    }
    Runnable reply;
    try {
      A value = handler.get();
      reply = () -> answer.complete(value);
    } catch (RefusedException refusal) {
      reply = () -> answer.completeExceptionally(refusal);
    }
    if (callee.isAlive() && random.nextDouble() >= loss) {
      caller.hear(reply);
    }
  }

  private void tick() {
    nowMillis += TICK_MILLIS;
    while (!agenda.isEmpty() && agenda.element().atMillis() <= nowMillis) {
      agenda.remove().action().run();
    }
    regions.forEach(Province::tick);
  }
}
