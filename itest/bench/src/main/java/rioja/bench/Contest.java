package rioja.bench;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import rioja.lab.host.LabException;

/** Has contenders compete for their lock, each on a thread of its own. */
final class Contest {
  static final Duration SECTION = Duration.ofMillis(30);

  /** Turns for each contender before the counting starts, so that the queue has built up. */
  private static final int LEAD_IN_TURNS = 2;

  /**
   * What the paper's workload cost.
   *
   * @param responses milliseconds from asking to entering
   */
  record Cost(double messagesPerEntry, Samples responses) {}

  /** A time with empty sections. */
  record Sprint(long handOvers, double seconds) {
    Sprint plus(Sprint other) {
      return new Sprint(handOvers + other.handOvers, seconds + other.seconds);
    }

    double perSecond() {
      return handOvers / seconds;
    }
  }

  private interface Turns {
    void take(int contender, CountDownLatch over) throws InterruptedException;
  }

  private final List<? extends Contender> contenders;
  private final Referee referee = new Referee();

  Contest(List<? extends Contender> contenders) {
    this.contenders = contenders;
  }

  long violations() {
    return referee.violations();
  }

  /**
   * Each contender pauses for up to twice the interval, asks, and stays for one section.
   *
   * @param messages a running total, which may take a while to read
   */
  Cost paced(Duration interval, int entries, long seed, LongSupplier messages)
      throws InterruptedException {
    Window window = new Window(LEAD_IN_TURNS * contenders.size(), entries, messages);
    SplittableRandom source = new SplittableRandom(seed);
    List<SplittableRandom> pauses = contenders.stream().map(any -> source.split()).toList();
    run(
        (index, over) -> {
          while (!over.await(pauses.get(index).nextLong(2 * interval.toNanos()), NANOSECONDS)) {
            long asked = System.nanoTime();
            enter(index);
            if (window.note((System.nanoTime() - asked) / 1e6)) {
              Thread.sleep(SECTION.toMillis());
            } else {
              over.countDown();
            }
            leave(index);
          }
        });
    return window.cost();
  }

  /** Each contender leaves as soon as it has entered, and asks again at once. */
  Sprint sprint(Duration length) throws InterruptedException {
    long before = referee.handOvers();
    long start = System.nanoTime();
    run(
        (index, over) -> {
          while (System.nanoTime() - start < length.toNanos() && over.getCount() > 0) {
            enter(index);
            leave(index);
          }
        });
    return new Sprint(referee.handOvers() - before, (System.nanoTime() - start) / 1e9);
  }

  private void enter(int index) {
    referee.entered(index, contenders.get(index).enter());
  }

  private void leave(int index) {
    referee.leaving();
    contenders.get(index).leave();
  }

  /** The first contender to end, in whatever way, tells the others to. */
  private void run(Turns turns) throws InterruptedException {
    CountDownLatch over = new CountDownLatch(1);
    List<Callable<Boolean>> work =
        IntStream.range(0, contenders.size())
            .<Callable<Boolean>>mapToObj(
                index ->
                    () -> {
                      try {
                        turns.take(index, over);
                        return true;
                      } finally {
                        over.countDown();
                      }
                    })
            .toList();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Boolean> each : threads.invokeAll(work)) {
        each.get();
      }
    } catch (ExecutionException e) {
      throw new LabException("a contender failed: " + e.getCause(), e);
    } finally {
      threads.shutdownNow();
    }
  }

  /** The entries that count. All contenders go on past both its ends, so the load is steady. */
  private static final class Window {
    private final int leadIn;
    private final int entries;
    private final LongSupplier messages;
    private final List<Double> responses = new ArrayList<>();
    private final List<CompletableFuture<Long>> readings = new ArrayList<>();
    private int seen;

    Window(int leadIn, int entries, LongSupplier messages) {
      this.leadIn = leadIn;
      this.entries = entries;
      this.messages = messages;
    }

    /** Says whether the contest goes on. Messages are read during a section, off its thread. */
    synchronized boolean note(double responseMillis) {
      int counted = ++seen - leadIn;
      if (counted == 0 || counted == entries) {
        readings.add(CompletableFuture.supplyAsync(messages::getAsLong));
      }
      if (counted > 0 && counted <= entries) {
        responses.add(responseMillis);
      }
      return counted <= entries;
    }

    synchronized Cost cost() {
      long sent = readings.get(1).join() - readings.get(0).join();
      return new Cost((double) sent / entries, new Samples(responses));
    }
  }
}
