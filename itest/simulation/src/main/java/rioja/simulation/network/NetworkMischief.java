package rioja.simulation.network;

import java.util.List;
import java.util.NavigableSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import rioja.fabric.PortRef;
import rioja.simulation.Controller;
import rioja.simulation.Crew;
import rioja.simulation.Referee;
import rioja.simulation.Rig;

/** Draws the faults that networks can meet, and later undoes the damage. */
final class NetworkMischief {
  private static final int LONGEST_ABSENCE_MILLIS = 9000;

  private final World world;
  private final Rig rig;
  private final Referee referee;
  private final SplittableRandom random;
  private final List<String> links;
  private final NavigableSet<String> cut = new TreeSet<>();
  private long backAtMillis;
  private int faults;

  NetworkMischief(World world, Referee referee) {
    this.world = world;
    this.referee = referee;
    rig = world.rig();
    random = world.random();
    links =
        Stream.concat(
                rig.site().fibres().stream(),
                rig.site().chassis().stream().flatMap(each -> each.wiring().links().stream()))
            .filter(
                link ->
                    Stream.of(link.a(), link.b())
                        .noneMatch(end -> end.device().device().startsWith("ctl")))
            .map(link -> (link.a().device().slot().isEmpty() ? link.a() : link.b()))
            .filter(port -> port.device().slot().isEmpty())
            .map(PortRef::toString)
            .toList();
  }

  int faults() {
    return faults;
  }

  void hurtFabric() {
    String port = world.pick(links);
    switch (random.nextInt(8)) {
      case 0, 1, 2, 3 -> toggle(port);
      case 4, 5 -> {
        note("narrow " + port);
        world.narrow(port);
      }
      case 6 -> {
        String slot = world.pick(world.pick(rig.crews()).chassis().slots()).name().text();
        note((world.twin().pull(slot) || !world.twin().insert(slot) ? "pull " : "insert ") + slot);
      }
      default -> {
        String chip = world.pick(world.twin().switches());
        note("reset " + chip);
        referee.excuseLockouts();
        world.twin().reset(chip);
      }
    }
  }

  /** A fault that no route may notice. */
  void hurtManagement() {
    Crew crew = world.pick(rig.crews());
    Province province = world.pick(world.provinces());
    switch (random.nextInt(9)) {
      case 7 -> crew.primary().ifPresent(this::freeze);
      case 0 -> crew.primary().ifPresent(board -> kill(board, "now"));
      case 1 -> crew.controllers().forEach(board -> kill(board, "now"));
      case 2 -> {
        stopEtcd(world.provinceOf(crew.controllers().get(0).name()), "now");
        crew.primary().ifPresent(board -> kill(board, "without etcd"));
      }
      case 3 -> province.seat().ifPresent(node -> kill(node.controller(), "as the CNMS"));
      case 4 -> province.vacate(absence("have no CNMS in " + province.name()));
      case 5 -> crew.primary().ifPresent(this::isolate);
      case 6 -> {
        note("replace the managers of " + crew.name());
        crew.controllers().forEach(Controller::replaceManager);
      }
      default -> stopEtcd(province, "now");
    }
  }

  /** A fault that waits for a builder's write or call, or for a manager's transaction. */
  void ambush() {
    int steps = random.nextInt(random.nextBoolean() ? 8 : 50);
    switch (random.nextInt(7)) {
      case 0, 1 ->
          world.hazards().arm(steps, any -> true, (node, step) -> kill(node.controller(), step));
      case 2, 3 -> world.hazards().arm(steps, any -> true, this::stall);
      case 4 ->
          world
              .hazards()
              .arm(
                  steps,
                  any -> true,
                  (node, step) -> stopEtcd(world.provinceOf(node.controller().name()), step));
      case 5 -> {
        world.mutex().setAvailable(false);
        rig.after(absence("withhold the mutex"), () -> world.mutex().setAvailable(true));
      }
      default ->
          world
              .pick(rig.crews())
              .primary()
              .ifPresent(
                  board ->
                      board.afterTransactions(4 * steps, () -> kill(board, "at a transaction")));
    }
  }

  void emptyEtcd() {
    Province province = world.pick(world.provinces());
    note("empty the etcd of " + province.name());
    province.emptyEtcd();
  }

  void setUnruly(boolean unruly) {
    world.post().setUnruly(unruly);
    world.provinces().forEach(each -> each.headquarters().setUnruly(unruly));
  }

  /** Ends the faults that come and go, and leaves the damage. */
  void relent() {
    world.hazards().disarm();
    rig.controllers().forEach(board -> board.afterTransactions(0, () -> {}));
    setUnruly(false);
    rig.run(
        Math.max(0, Math.max(backAtMillis, world.post().emptyAtMillis()) - rig.nowMillis()) + 1);
  }

  void repairEverything() {
    note("repair everything");
    rig.crews()
        .forEach(
            crew ->
                crew.chassis().slots().forEach(slot -> world.twin().insert(slot.name().text())));
    cut.forEach(world.twin()::mend);
    cut.clear();
    world.widenAll();
  }

  private void toggle(String port) {
    if (cut.remove(port)) {
      note("mend " + port);
      world.twin().mend(port);
    } else {
      note("cut " + port);
      cut.add(port);
      world.twin().cut(port);
    }
  }

  private void kill(Controller board, String when) {
    rig.after(absence("kill " + board.name() + " " + when), board::start);
    board.kill();
  }

  private void freeze(Controller board) {
    board.freeze();
    rig.after(absence("freeze " + board.name()), board::thaw);
  }

  private void isolate(Controller board) {
    board.setIsolated(true);
    rig.after(absence("isolate " + board.name()), () -> board.setIsolated(false));
  }

  private void stopEtcd(Province province, String when) {
    province.setEtcdUp(false);
    rig.after(
        absence("stop the etcd of " + province.name() + " " + when),
        () -> province.setEtcdUp(true));
  }

  /** It goes on afterwards as if it still had its role and the mutex. */
  private void stall(Node node, String step) {
    int millis = absence("stall " + node.board() + " " + step);
    if (random.nextBoolean()) {
      world.mutex().lapse();
    }
    node.strands().stall(millis);
  }

  private int absence(String what) {
    int millis = random.nextInt(LONGEST_ABSENCE_MILLIS / (1 + random.nextInt(3)));
    backAtMillis = Math.max(backAtMillis, rig.nowMillis() + millis);
    note(what + " for " + millis + " ms");
    return millis;
  }

  private void note(String what) {
    faults++;
    world.note("FAULT", what);
  }
}
