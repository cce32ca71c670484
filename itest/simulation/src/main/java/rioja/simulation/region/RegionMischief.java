package rioja.simulation.region;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.RegionRoute;
import rioja.cnms.Orders;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.nms.report.Happening;
import rioja.simulation.Controller;
import rioja.simulation.Crew;
import rioja.simulation.Rig;
import rioja.twin.Twin;

/** Draws the faults and commands that a region can meet, and later undoes the damage. */
final class RegionMischief {
  private static final int LONGEST_ABSENCE_MILLIS = 8000;

  private final Rig rig;
  private final Twin twin;
  private final RandomRegion region;
  private final Headquarters headquarters;
  private final SplittableRandom random;
  private final List<String> fibres;
  private final NavigableSet<String> cut = new TreeSet<>();
  private final NavigableSet<String> off = new TreeSet<>();
  private final NavigableSet<String> removed = new TreeSet<>();
  private long backAtMillis;
  private int faults;

  RegionMischief(Rig rig, RandomRegion region, Headquarters headquarters, SplittableRandom random) {
    this.rig = rig;
    this.twin = rig.twin();
    this.region = region;
    this.headquarters = headquarters;
    this.random = random;
    fibres = rig.site().fibres().stream().map(fibre -> fibre.a().toString()).toList();
  }

  int faults() {
    return faults;
  }

  void any() {
    pick(List.<Runnable>of(
            this::toggleFibre,
            this::toggleFibre,
            this::toggleFibre,
            this::togglePower,
            this::toggleMembership,
            this::toggleSlot,
            this::toggleTrunk,
            this::hurtManagement,
            this::hurtManagement,
            this::killCnms,
            this::killCnms,
            this::command,
            this::command))
        .run();
  }

  void toggleFibre() {
    toggleLink(pick(fibres));
  }

  /** A fault that no working route may notice. */
  void hurtManagement() {
    Crew crew = pick(rig.crews());
    int millis = random.nextInt(LONGEST_ABSENCE_MILLIS);
    backAtMillis = Math.max(backAtMillis, rig.nowMillis() + millis);
    List<Controller> boards =
        random.nextInt(3) == 0 ? crew.controllers() : crew.primary().stream().toList();
    String whom = boards.stream().map(Controller::name).toList() + " for " + millis + " ms";
    switch (random.nextInt(7)) {
      case 0, 1 -> {
        note("kill " + whom);
        boards.forEach(board -> killSoon(board, millis));
      }
      case 2 -> {
        note("isolate " + whom);
        boards.forEach(board -> board.setIsolated(true));
        rig.after(millis, () -> boards.forEach(board -> board.setIsolated(false)));
      }
      case 3 -> {
        note("replace the managers of " + crew.name());
        boards.forEach(Controller::replaceManager);
      }
      case 4 -> {
        note("freeze " + whom);
        boards.forEach(Controller::freeze);
        rig.after(millis, () -> boards.forEach(Controller::thaw));
      }
      case 5 -> {
        note("stop etcd for " + millis + " ms");
        rig.etcd().setUp(false);
        rig.after(millis, () -> rig.etcd().setUp(true));
      }
      default -> {
        note("have no CNMS for " + millis + " ms");
        headquarters.replace(false);
        rig.after(millis, () -> headquarters.replace(true));
      }
    }
  }

  /** Asks for a route or withdraws one, under the policy that has them. Nobody waits for it. */
  void command() {
    Orders orders = headquarters.orders();
    if (!orders.onDemand()) {
      toggleFibre();
      return;
    }
    List<DeviceName> endpoints =
        Device.endpoints(orders.site().chassis().stream().flatMap(Chassis::possibleDevices))
            .map(Device.Endpoint::name)
            .toList();
    boolean add = orders.routes().isEmpty() || random.nextInt(4) > 0;
    WantedRoute route =
        add ? new WantedRoute(pick(endpoints), pick(endpoints)) : pick(orders.routes());
    if (!route.a().equals(route.b())) {
      note((add ? "add " : "remove ") + route);
      String a = route.a().text();
      String b = route.b().text();
      if (add) {
        headquarters.<RegionRoute>tell((cnms, reply) -> cnms.addRoute(a, b, reply));
      } else {
        headquarters.<Boolean>tell((cnms, reply) -> cnms.removeRoute(a, b, reply));
      }
    }
  }

  /** Ends the faults that come and go, and leaves the damage. */
  void relent() {
    rig.run(Math.max(0, backAtMillis - rig.nowMillis()) + 1);
    headquarters.setUnruly(false);
    headquarters.killAfter(Integer.MAX_VALUE);
  }

  void repairEverything() {
    note("repair everything");
    List.copyOf(off).forEach(this::powerOn);
    cut.forEach(twin::mend);
    cut.clear();
    rig.crews()
        .forEach(crew -> crew.chassis().slots().forEach(slot -> twin.insert(slot.name().text())));
    if (!removed.isEmpty()) {
      removed.clear();
      rig.apply(region.siteFile(removed));
    }
  }

  void note(String what) {
    faults++;
    rig.journal().add(new Happening("FAULT", rig.nowMillis() + " ms", what));
  }

  private void killCnms() {
    note("doom the CNMS");
    headquarters.killAfter(random.nextInt(30));
    command();
  }

  /** Strikes between two transactions if the board is at work, as when it has a task. */
  private void killSoon(Controller board, int millis) {
    boolean[] over = {false};
    board.afterTransactions(
        random.nextInt(60),
        () -> Optional.of(board).filter(any -> !over[0]).ifPresent(Controller::kill));
    rig.after(
        millis,
        () -> {
          over[0] = true;
          if (!off.contains(board.crew().name().text())) {
            board.start();
          }
        });
  }

  private void toggleTrunk() {
    Chassis chassis = pick(rig.crews()).chassis();
    List<String> trunks =
        chassis.wiring().links().stream()
            .filter(
                link ->
                    Stream.of(link.a(), link.b())
                        .allMatch(end -> end.device().device().startsWith("sw")))
            .map(link -> (link.a().device().slot().isEmpty() ? link.a() : link.b()).toString())
            .toList();
    toggleLink(pick(trunks.isEmpty() ? fibres : trunks));
  }

  private void toggleLink(String port) {
    if (off.contains(PortRef.parse(port).device().chassis().text())) {
      return;
    }
    if (cut.remove(port)) {
      note("mend " + port);
      twin.mend(port);
    } else {
      note("cut " + port);
      cut.add(port);
      twin.cut(port);
    }
  }

  private void toggleSlot() {
    Crew crew = pick(rig.crews());
    String slot = pick(crew.chassis().slots()).name().text();
    if (!off.contains(crew.name().text())) {
      note((twin.pull(slot) || !twin.insert(slot) ? "pull " : "insert ") + slot);
    }
  }

  private void togglePower() {
    String chassis = pick(region.chassis());
    if (off.contains(chassis)) {
      powerOn(chassis);
    } else if (mayLeave(chassis)) {
      note("power off " + chassis);
      off.add(chassis);
      rig.crew(chassis).controllers().forEach(Controller::kill);
      twin.pull(chassis);
    }
  }

  private void powerOn(String chassis) {
    note("power on " + chassis);
    off.remove(chassis);
    twin.insert(chassis);
    rig.crew(chassis).controllers().forEach(Controller::start);
  }

  private void toggleMembership() {
    String chassis = pick(region.chassis());
    if (removed.remove(chassis) || (mayLeave(chassis) && removed.add(chassis))) {
      note((removed.contains(chassis) ? "remove " : "add ") + chassis);
      rig.apply(region.siteFile(removed));
    }
  }

  /** The first chassis stays, so that there is always something to judge. */
  private boolean mayLeave(String chassis) {
    return !chassis.equals(region.chassis().get(0));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
