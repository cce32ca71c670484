package rioja.simulation;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import rioja.fabric.site.Device;
import rioja.nms.report.Happening;
import rioja.twin.End;
import rioja.twin.Stats;

/**
 * One seeded run: a random chassis comes up, and goes through storms of overlapping faults, some of
 * which strike between two transactions. Between the storms come single faults whose effect on the
 * routes is judged exactly. The same seed always gives the same run.
 */
public final class Simulation implements Run {
  private static final int ROUNDS = 2;

  /** A sweep, and the handover by a primary that the cut has left alone. */
  private static final long UNPROMPTED_MILLIS = 6000;

  private final SplittableRandom random;
  private final String siteFile;
  private final Rig rig;
  private final Referee referee;
  private final Mischief mischief;
  private int faults;

  /** Lets {@code planted} put a bug into the rig before it starts. */
  public Simulation(long seed, Consumer<Rig> planted) {
    random = new SplittableRandom(seed);
    siteFile = RandomSite.of(random);
    rig = new Rig(siteFile);
    referee = new Referee(rig);
    mischief = new Mischief(rig, referee, random);
    planted.accept(rig);
  }

  @Override
  public Optional<String> run() {
    return Run.outcome(rig, this::play);
  }

  @Override
  public int faults() {
    return faults;
  }

  @Override
  public String story() {
    return Run.story(siteFile, rig);
  }

  private void play() {
    coldStart();
    for (int round = 0; round < ROUNDS; round++) {
      storm();
      converge();
      tamper();
      note("repair everything");
      mischief.repairEverything();
      converge();
      referee.requireNoAlarm();
      loseManagement();
      cutOneLink();
    }
    freezeInMidRepair();
  }

  private void coldStart() {
    rig.chassis().slots().stream()
        .filter(slot -> random.nextInt(4) == 0)
        .forEach(slot -> rig.twin().pull(slot.name().text()));
    for (Controller board : rig.controllers()) {
      rig.after(random.nextBoolean() ? 0 : random.nextInt(3000), board::start);
      board.setIsolated(random.nextInt(6) == 0);
      rig.after(3000, () -> board.setIsolated(false));
    }
    rig.run(random.nextInt(3001));
  }

  private void storm() {
    for (int n = 2 + random.nextInt(8); n > 0; n--) {
      Fault fault = mischief.any();
      if (random.nextInt(3) == 0) {
        Controller board = rig.primary().orElse(rig.controller(random.nextInt(2)));
        board.afterTransactions(random.nextInt(200), () -> inflict(fault));
      } else {
        inflict(fault);
      }
      rig.run(random.nextBoolean() ? random.nextInt(10) : random.nextInt(2500));
    }
    mischief.relent();
  }

  private void converge() {
    rig.await("one primary and its standby", rig::rolesAgreed);
    if (mischief.takeFlapping()) {
      rig.settle();
      // Also those that the primary cannot reach now, whose quarantine it has inherited.
      Device.switches(rig.chassis().possibleDevices())
          .flatMap(spec -> spec.ports().stream().map(spec.name()::port))
          .forEach(rig.primary().orElseThrow().manager()::release);
    }
    rig.settle();
    referee.requireConverged();
    referee.requireDeadPortsShut();
  }

  /** A stray entry is put back, with no other route moved. */
  private void tamper() {
    Map<List<String>, List<End.Pin>> before = connectedPaths();
    inflict(mischief.tampering());
    rig.settle();
    requireSamePaths(before);
  }

  /** A repair needs no prompting, and moves no pair whose path is intact. */
  private void cutOneLink() {
    Map<List<String>, List<End.Pin>> intact = connectedPaths();
    inflict(mischief.cutting());
    intact
        .values()
        .removeIf(path -> path.stream().anyMatch(pin -> rig.twin().peer(pin.toString()).isEmpty()));
    rig.run(UNPROMPTED_MILLIS);
    referee.requireConverged();
    converge();
    List<String> connected = referee.connectedEndpoints();
    intact.keySet().removeIf(pair -> !connected.containsAll(pair));
    requireSamePaths(intact);
  }

  /** Guarantee 4. A storm seldom holds a primary between deciding and writing for long enough. */
  private void freezeInMidRepair() {
    mischief.repairEverything();
    converge();
    Controller primary = rig.primary().orElseThrow();
    primary.afterTransactions(
        random.nextInt(40),
        () ->
            inflict(
                new Fault(
                    "freeze " + primary.name() + " until it is deposed",
                    true,
                    () -> {
                      rig.after(UNPROMPTED_MILLIS, primary::thaw);
                      primary.freeze();
                    })));
    inflict(mischief.cutting());
    rig.run(2 * UNPROMPTED_MILLIS);
    mischief.relent();
    converge();
  }

  /** Guarantee 1. */
  private void loseManagement() {
    Map<List<String>, List<End.Pin>> before = connectedPaths();
    Stats earlier = rig.twin().stats();
    Fault fault = mischief.ofManagement();
    rig.primary().orElseThrow().afterTransactions(random.nextInt(40), () -> inflict(fault));
    rig.primary().orElseThrow().manager().sweepNow();
    rig.run(10);
    mischief.relent();
    converge();
    Stats change = rig.twin().stats().since(earlier);
    Referee.require(
        change.routeChanges() == 0,
        () -> change.routeChanges() + " routes changed for: " + fault.description());
    Referee.require(change.portResets() == 0, () -> "a port was reset for: " + fault.description());
    requireSamePaths(before);
  }

  private Map<List<String>, List<End.Pin>> connectedPaths() {
    Map<List<String>, List<End.Pin>> paths = referee.paths();
    List<String> connected = referee.connectedEndpoints();
    paths.keySet().removeIf(pair -> !connected.containsAll(pair));
    return paths;
  }

  private void requireSamePaths(Map<List<String>, List<End.Pin>> before) {
    Map<List<String>, List<End.Pin>> after = referee.paths();
    before.forEach(
        (pair, path) ->
            Referee.require(
                path.equals(after.get(pair)),
                () -> pair + " moved from " + path + " to " + after.get(pair)));
  }

  private void inflict(Fault fault) {
    faults++;
    note(fault.description());
    fault.action().run();
  }

  private void note(String what) {
    rig.journal().add(new Happening("FAULT", rig.nowMillis() + " ms", what));
  }
}
