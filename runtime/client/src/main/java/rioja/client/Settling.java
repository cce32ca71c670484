package rioja.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import rioja.cluster.region.RegionState;
import rioja.fabric.ChassisName;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.http.documents.Settled;

/** One wait for a whole region. */
final class Settling {
  /** Well within what a board allows of requests that wait. */
  private static final int AT_ONCE = 12;

  private static final Duration PAUSE = Duration.ofMillis(200);

  private final RiojaClient region;
  private final Deadline deadline;
  private final boolean skipSilent;

  Settling(RiojaClient region, Duration timeout, boolean skipSilent) {
    this.region = region;
    this.deadline = Deadline.in(timeout);
    this.skipSilent = skipSilent;
  }

  /**
   * What one chassis does can give its neighbour work, such as a fibre to identify. So where there
   * are fibres, this goes round until a round changes nothing in the region.
   */
  List<Settled> await() {
    Optional<RegionState> before = Optional.empty();
    while (true) {
      List<ChassisName> names = names();
      List<Settled> settled = chassis(names);
      Optional<RegionState> after = persist("the CNMS", () -> region.cnms().settle(deadline));
      boolean alone =
          after.filter(s -> !s.fibres().isEmpty() || s.chassis().size() > names.size()).isEmpty();
      if (alone || after.equals(before)) {
        if (after.isPresent()) {
          persist("the networks", () -> region.networks().settle(deadline));
        }
        return settled;
      }
      before = after;
    }
  }

  private List<ChassisName> names() {
    while (true) {
      try {
        return region.chassisNames();
      } catch (ProblemException e) {
        if (!Courier.passing(e)) {
          throw e;
        }
        if (deadline.passed()) {
          throw timedOut("a board (" + e.getMessage() + ")");
        }
        Deadline.in(PAUSE).sleep();
      }
    }
  }

  private List<Settled> chassis(List<ChassisName> names) {
    Semaphore turns = new Semaphore(AT_ONCE);
    Map<ChassisName, CompletableFuture<Settled>> asked = new LinkedHashMap<>();
    for (ChassisName name : names) {
      turns.acquireUninterruptibly();
      asked.put(
          name,
          CompletableFuture.supplyAsync(
                  () -> region.chassis(name).settle(deadline, !skipSilent), Wire.CALLS)
              .whenComplete((result, failure) -> turns.release()));
    }
    List<Settled> settled = new ArrayList<>();
    List<String> lacking = new ArrayList<>();
    asked.forEach(
        (name, call) -> {
          try {
            settled.add(Wire.result(call));
          } catch (ProblemException e) {
            if (!Courier.passing(e)) {
              throw e;
            }
            if (!skipSilent || e.problem().kind() != Kind.SILENT) {
              lacking.add(name + " (" + e.getMessage() + ")");
            }
          }
        });
    if (!lacking.isEmpty()) {
      throw timedOut(String.join(" and ", lacking));
    }
    return settled;
  }

  private <T> T persist(String what, Supplier<T> wait) {
    while (true) {
      try {
        return wait.get();
      } catch (ProblemException e) {
        if (!Courier.passing(e)) {
          throw e;
        }
        if (deadline.left().compareTo(PAUSE.multipliedBy(2)) < 0) {
          throw timedOut(what + " (" + e.getMessage() + ")");
        }
        Deadline.in(PAUSE).sleep();
      }
    }
  }

  private static ProblemException timedOut(String what) {
    return Kind.TIMEOUT.because("timed out waiting for " + what);
  }
}
