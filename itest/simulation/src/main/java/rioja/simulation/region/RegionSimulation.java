package rioja.simulation.region;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import rioja.routing.balanced.BalancedEngine;
import rioja.simulation.Crew;
import rioja.simulation.Referee;
import rioja.simulation.Rig;
import rioja.simulation.Run;
import rioja.twin.End;
import rioja.twin.Stats;

/**
 * One seeded run: a random region comes up, and goes through storms of overlapping faults and route
 * commands. Between them come single faults whose effect on the routes is judged exactly.
 */
public final class RegionSimulation implements Run {
  private static final int ROUNDS = 2;

  /** Longer than a sweep and a lease. */
  private static final long UNPROMPTED_MILLIS = 8000;

  private final SplittableRandom random;
  private final String siteFile;
  private final Rig rig;
  private final Headquarters headquarters;
  private final RegionReferee referee;
  private final RegionMischief mischief;

  /** With {@code hasty}, a planted bug lets additions overtake removals. */
  public RegionSimulation(long seed, boolean hasty) {
    random = new SplittableRandom(seed);
    RandomRegion region = new RandomRegion(random);
    siteFile = region.siteFile(Set.of());
    rig = new Rig(siteFile);
    if (random.nextBoolean()) {
      rig.useEngine(Optional.of(new BalancedEngine()));
    }
    headquarters = new Headquarters(rig, random);
    referee = new RegionReferee(rig, headquarters);
    mischief = new RegionMischief(rig, region, headquarters, random);
    if (hasty) {
      headquarters.makeHasty();
    }
  }

  @Override
  public Optional<String> run() {
    return Run.outcome(rig, this::play);
  }

  @Override
  public int faults() {
    return mischief.faults();
  }

  @Override
  public String story() {
    return Run.story(siteFile, rig);
  }

  private void play() {
    rig.controllers().forEach(board -> rig.after(random.nextInt(3000), board::start));
    rig.run(3001);
    converge();
    for (int round = 0; round < ROUNDS; round++) {
      storm();
      converge();
      mischief.repairEverything();
      converge();
      referee.requireCleanCheck();
      loseManagement();
      cutOneFibre(round == 0);
    }
  }

  private void storm() {
    headquarters.setUnruly(random.nextBoolean());
    for (int n = 4 + random.nextInt(10); n > 0; n--) {
      mischief.any();
      rig.run(random.nextBoolean() ? random.nextInt(300) : random.nextInt(2500));
    }
    mischief.relent();
  }

  private void converge() {
    rig.await("one primary and its standby in each chassis", rig::rolesAgreed);
    // A fibre's end looks at an unidentified neighbour only every few seconds.
    for (int pass = 0; pass < 2; pass++) {
      for (Crew crew : rig.crewsAtWork()) {
        crew.settle()
            .ports()
            .forEach(port -> crew.primary().orElseThrow().manager().release(port.port()));
      }
    }
    headquarters.settle();
    referee.requireConverged();
  }

  /** Guarantee 1. */
  private void loseManagement() {
    Map<List<String>, List<End.Pin>> before = referee.paths();
    Stats earlier = rig.twin().stats();
    headquarters.replace(true);
    mischief.hurtManagement();
    mischief.relent();
    converge();
    long changes = rig.twin().stats().since(earlier).routeChanges();
    Referee.require(changes == 0, () -> changes + " routes changed for a loss of management");
    Referee.require(before.equals(referee.paths()), () -> "paths moved for a loss of management");
  }

  /** The chassis repair what they can by themselves, and a CNMS the rest with no prompting. */
  private void cutOneFibre(boolean unmanaged) {
    Map<List<String>, List<End.Pin>> before = referee.paths();
    headquarters.replace(!unmanaged);
    mischief.toggleFibre();
    rig.run(UNPROMPTED_MILLIS);
    if (unmanaged) {
      requireNoIdleMoves(before);
      headquarters.replace(true);
      rig.run(UNPROMPTED_MILLIS);
    }
    referee.requireConverged();
  }

  /** An intact path may give way to a broken one that is restored, and to nothing else. */
  private void requireNoIdleMoves(Map<List<String>, List<End.Pin>> before) {
    Map<List<String>, List<End.Pin>> after = referee.paths();
    Map<List<String>, List<End.Pin>> intact = new HashMap<>(before);
    intact
        .values()
        .removeIf(path -> path.stream().anyMatch(pin -> rig.twin().peer(pin.toString()).isEmpty()));
    boolean restored = !intact.keySet().containsAll(after.keySet());
    intact.forEach(
        (pair, path) ->
            Referee.require(
                restored ? after.containsKey(pair) : path.equals(after.get(pair)),
                () -> pair + " moved from " + path + " to " + after.get(pair)));
  }
}
