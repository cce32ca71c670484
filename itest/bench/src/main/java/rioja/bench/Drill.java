package rioja.bench;

import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import rioja.client.BoardClient;
import rioja.client.Context;
import rioja.client.RiojaClient;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.Term;
import rioja.lab.Lab;
import rioja.lab.host.LabException;
import rioja.lab.host.Patience;
import rioja.twin.Stats;

/** Takes a lab through takeovers, and notices those that it did not cause. */
final class Drill {
  private static final Duration IDLE_LOOK = Duration.ofSeconds(1);

  /** What befalls the primary's process. */
  enum Fault {
    KILL,
    FREEZE;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A takeover during which a board was inserted. */
  record HotPlug(double millis, long pairsMoved) {}

  private final Lab lab;
  private final RiojaClient client;
  private Term term;
  private int unplanned;
  private int hotPlugs;

  Drill(Lab lab) {
    this.lab = lab;
    client = lab.client();
    awaitWhole();
    term = manned().term();
  }

  /** The times that a new term was found, with no fault to explain it. */
  int unplannedTakeovers() {
    return unplanned;
  }

  /** Leaves the lab alone, and gives the false takeovers of that time. */
  int idle(Duration time) {
    primary();
    int before = unplanned;
    long end = System.nanoTime() + time.toNanos();
    for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
      Stopwatch.rest(Duration.ofNanos(Math.min(left, IDLE_LOOK.toNanos())));
      primary();
    }
    int found = unplanned - before;
    unplanned = before;
    return found;
  }

  /** What the twin counts from a fault until the victim is back, in a fabric that is unchanged. */
  Stats takeOver(Fault fault) {
    String victim = primary();
    Stats before = lab.stats();
    strike(fault, victim);
    recover(fault, victim);
    return lab.stats().since(before);
  }

  /** Inserts a board just after the fault, so that only the standby can bring it into service. */
  HotPlug takeOverAndHotPlug(Fault fault, Duration hold) {
    // In turn, because a port that keeps losing its link is quarantined.
    String slot = SingleChassis.slot(hotPlugs++ % SingleChassis.SLOTS);
    lab.pull(slot);
    client.settle(Patience.LIMIT);
    Traffic before = Traffic.in(lab.dump());
    Stopwatch.rest(hold);
    String victim = primary();
    Stopwatch watch = new Stopwatch(lab);
    strike(fault, victim);
    lab.insert(slot);
    // The victim is locked out, so it is no longer among them.
    double millis = watch.millisUntilJoined(SingleChassis.ENDPOINTS - 1);
    recover(fault, victim);
    Traffic after = Traffic.in(lab.dump());
    return new HotPlug(millis, before.intactPairsMoved(after) + before.brokenPairs(after));
  }

  private void strike(Fault fault, String victim) {
    switch (fault) {
      case KILL -> lab.kill(victim);
      case FREEZE -> lab.freeze(victim);
    }
  }

  /**
   * A frozen victim must rejoin, and is then restarted too: a standby that had once been primary
   * would have all its code compiled, and flatter the next run.
   */
  private void recover(Fault fault, String victim) {
    Term won = termOfSuccessor(victim);
    if (!won.isAfter(term)) {
      throw new LabException(victim + " had lost the role before the fault; raise --timeout");
    }
    term = won;
    if (fault == Fault.FREEZE) {
      lab.thaw(victim);
      awaitWhole();
      lab.kill(victim);
    }
    lab.start(victim);
    awaitWhole();
  }

  private void awaitWhole() {
    manned();
    Patience.await(
        "every endpoint to be in service",
        () -> Traffic.joins(SingleChassis.ENDPOINTS, lab.dump()));
    client.settle(Patience.LIMIT);
  }

  private Term termOfSuccessor(String victim) {
    Context context = lab.context();
    BoardClient survivor =
        context.boards().stream()
            .filter(board -> !board.name().text().equals(victim))
            .map(board -> new BoardClient(board.api(), context.login()))
            .findAny()
            .orElseThrow();
    Patience.await("the standby to take over", () -> survivor.status().leading());
    return survivor.status().term();
  }

  private String primary() {
    ChassisStatus roles = manned();
    if (roles.term().isAfter(term)) {
      term = roles.term();
      unplanned++;
    }
    return Objects.requireNonNull(roles.primary()).text();
  }

  private ChassisStatus manned() {
    AtomicReference<ChassisStatus> roles = new AtomicReference<>();
    Patience.await(
        "a primary and a standby",
        () -> {
          ChassisStatus now = client.status().chassis().get(0);
          roles.set(now);
          return now.primary() != null && now.standby() != null;
        });
    return Objects.requireNonNull(roles.get());
  }
}
