package rioja.agency;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import rioja.grid.core.Errands;
import rioja.grid.jobs.AgentInfo;
import rioja.platform.RefusedException;

/**
 * Runs one kind of errand, each on a thread of its own. An agent may hang in one for ever, so it
 * takes only that agent's places, and just one however often the manager asks.
 */
public final class Desk<Q extends Record, A extends Record> implements AutoCloseable {
  private record Case<A>(
      AgentInfo agent, Thread thread, CompletableFuture<A> answer, long beganMillis) {}

  private final Function<Q, A> work;
  private final int placesPerAgent;
  private final LongSupplier clock;
  private final Map<Q, Case<A>> open = new HashMap<>();

  public Desk(Function<Q, A> work, int placesPerAgent, LongSupplier clock) {
    this.work = work;
    this.placesPerAgent = placesPerAgent;
    this.clock = clock;
  }

  public synchronized CompletableFuture<A> take(AgentInfo agent, Q errand) {
    Case<A> same = open.get(errand);
    if (same != null) {
      return same.answer();
    }
    if (open.values().stream().filter(each -> each.agent().equals(agent)).count()
        >= placesPerAgent) {
      throw new RefusedException(
          RefusedException.Reason.UNAVAILABLE,
          "the agent %s is busy splitting or merging other jobs; try again"
              .formatted(agent.name()));
    }
    CompletableFuture<A> answer = new CompletableFuture<>();
    Thread thread = new Thread(() -> run(errand, answer), "rioja-errand");
    thread.setDaemon(true);
    open.put(errand, new Case<>(agent, thread, answer, clock.getAsLong()));
    thread.start();
    return answer;
  }

  /** Refuses the errands whose time is up, and interrupts their agents. */
  public synchronized void expire() {
    for (Case<A> each : open.values()) {
      if (clock.getAsLong() - each.beganMillis() > Errands.DEADLINE.toMillis()) {
        breakOff(
            each,
            RefusedException.Reason.CONFLICT,
            "the agent %s gave no answer within %d seconds"
                .formatted(each.agent().name(), Errands.DEADLINE.toSeconds()));
      }
    }
  }

  @Override
  public synchronized void close() {
    open.values()
        .forEach(
            each -> breakOff(each, RefusedException.Reason.UNAVAILABLE, "the agency is stopping"));
  }

  private void run(Q errand, CompletableFuture<A> answer) {
    try {
      A result = work.apply(errand);
      forget(errand);
      answer.complete(result);
    } catch (RuntimeException | Error failure) {
      forget(errand);
      answer.completeExceptionally(failure);
    }
  }

  private synchronized void forget(Q errand) {
    open.remove(errand);
  }

  private void breakOff(Case<A> late, RefusedException.Reason reason, String message) {
    if (late.answer().completeExceptionally(new RefusedException(reason, message))) {
      late.thread().interrupt();
    }
  }
}
