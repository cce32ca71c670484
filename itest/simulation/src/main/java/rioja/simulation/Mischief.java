package rioja.simulation;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.site.Device;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Terminal;
import rioja.nms.report.Happening;
import rioja.platform.RefusedException;
import rioja.twin.Event;
import rioja.twin.Losses;
import rioja.twin.Training;
import rioja.twin.Twin;

/** Draws faults that make sense in a rig's present state, and later undoes them all. */
final class Mischief {
  private static final int LONGEST_ABSENCE_MILLIS = 4000;
  private static final int MORE_THAN_A_QUEUE = 20;

  private final Rig rig;
  private final Twin twin;
  private final Referee referee;
  private final SplittableRandom random;
  private final List<String> backplanePorts;
  private final Set<String> cut = new TreeSet<>();
  private boolean flapped;

  Mischief(Rig rig, Referee referee, SplittableRandom random) {
    this.rig = rig;
    this.twin = rig.twin();
    this.referee = referee;
    this.random = random;
    backplanePorts =
        rig.chassis().traces().stream()
            .flatMap(
                trace ->
                    trace.a() instanceof Terminal.Pin pin
                        ? Stream.of(pin.port().toString())
                        : Stream.empty())
            .toList();
  }

  Fault any() {
    return random.nextInt(3) == 0
        ? ofManagement()
        : pick(List.<Supplier<Fault>>of(
                this::ofLinks, this::ofLinks, this::ofBoards, this::ofBoards, this::ofPackets))
            .get();
  }

  /** One that no working route may notice. */
  Fault ofManagement() {
    Controller board =
        random.nextBoolean() ? rig.primary().orElse(rig.controller(0)) : pick(rig.controllers());
    long millis = random.nextInt(LONGEST_ABSENCE_MILLIS);
    String lasting = " " + board.name() + " for " + millis + " ms";
    return switch (random.nextInt(7)) {
      case 0, 1 -> calm("kill" + lasting, board::kill, millis, board::start);
      case 2, 3 -> calm("freeze" + lasting, board::freeze, millis, board::thaw);
      case 4 ->
          calm(
              "isolate" + lasting,
              () -> board.setIsolated(true),
              millis,
              () -> board.setIsolated(false));
      case 5 ->
          calm(
              "stop etcd for " + millis + " ms",
              () -> rig.etcd().setUp(false),
              millis,
              () -> rig.etcd().setUp(true));
      default ->
          random.nextBoolean()
              ? new Fault("replace the manager of " + board.name(), true, board::replaceManager)
              : new Fault(
                  "ask " + board.name() + " for a switchover", true, () -> switchover(board));
    };
  }

  /** A stray write to one table entry, which only the audit can find. */
  Fault tampering() {
    String chip = pick(twin.switches());
    List<Integer> ports =
        Device.switches(rig.chassis().possibleDevices())
            .filter(s -> s.name().text().equals(chip))
            .findFirst()
            .orElseThrow()
            .ports();
    int ingress = random.nextBoolean() ? Twin.ALL_PORTS : pick(ports);
    DeviceId id = pick(List.copyOf(rig.chassis().ids()));
    int exit = pick(ports);
    return new Fault(
        "route %s from port %d of %s to port %d".formatted(id, ingress, chip, exit),
        false,
        () -> twin.setRoute(chip, ingress, id.value(), exit));
  }

  /** The loss of any one link but a controller's own. */
  Fault cutting() {
    List<String> doors = rig.controllers().stream().map(this::portOf).toList();
    String port = pick(backplanePorts.stream().filter(each -> !doors.contains(each)).toList());
    return harsh("cut " + port, () -> cut(port));
  }

  /** Ends the faults that come and go, and leaves the damage. */
  void relent() {
    rig.controllers().forEach(Controller::disarm);
    rig.run(LONGEST_ABSENCE_MILLIS + 1);
    twin.losses().clear();
    twin.releaseLatePortWrites();
    List<String> doors = rig.controllers().stream().map(this::portOf).toList();
    // With both boards cut off or locked out, nobody is left to judge.
    if (doors.stream().noneMatch(port -> twin.port(port).carriesData())) {
      doors.forEach(port -> mend(port).action().run());
    }
  }

  private String portOf(Controller board) {
    return rig.chassis().wiring().peerOf(board.name().port(0)).orElseThrow().toString();
  }

  void repairEverything() {
    rig.chassis().slots().forEach(slot -> twin.insert(slot.name().text()));
    cut.forEach(twin::mend);
    cut.clear();
    rig.disabledPorts().clear();
  }

  private Fault ofLinks() {
    String port = pick(backplanePorts);
    return switch (random.nextInt(9)) {
      case 0, 1, 2 -> harsh("cut " + port, () -> cut(port));
      case 3, 4 -> mend(cut.isEmpty() ? port : pick(List.copyOf(cut)));
      case 5 ->
          harsh(
              "re-plug " + port,
              () -> {
                cut(port);
                mend(port).action().run();
              });
      case 6 ->
          harsh(
              "train " + port + " slow",
              () -> twin.train(port, new Training(1, 1.25, Training.Idle.IDLE1)));
      case 7 -> harsh("flap " + port, () -> flap(port));
      default -> harsh("disable or enable " + port, () -> toggle(PortRef.parse(port)));
    };
  }

  private Fault ofBoards() {
    Slot slot = pick(rig.chassis().slots());
    String place = slot.name().text();
    String type = pick(slot.boards()).name();
    String chip = pick(twin.switches());
    String endpoint = pick(twin.endpoints());
    return switch (random.nextInt(8)) {
      case 0, 1 -> harsh("pull " + place, () -> twin.pull(place));
      case 2, 3, 4 ->
          harsh(
              "swap " + place + " for a " + type + " board",
              () -> {
                twin.pull(place);
                twin.insert(place, type);
              });
      case 5 -> harsh("reset " + chip, () -> reset(chip));
      case 6 -> harsh("reboot " + endpoint, () -> reboot(endpoint));
      default -> harsh("silence " + endpoint, () -> silence(endpoint));
    };
  }

  private Fault ofPackets() {
    Losses.Loss loss = pick(List.of(Losses.Loss.values()));
    Losses.Fate fate = pick(List.of(Losses.Fate.values()));
    int count = 1 + random.nextInt(8);
    long seed = random.nextLong();
    Event stray = new Event.PortWrite(random.nextInt(), 0, random.nextInt(20), 0);
    int strays = random.nextBoolean() ? 1 : MORE_THAN_A_QUEUE;
    return switch (random.nextInt(5)) {
      case 0 -> harsh("lose " + count + " of " + loss, () -> twin.losses().loseNext(count, loss));
      case 1 -> harsh("lose 2% of " + loss, () -> twin.losses().loseRandomly(0.02, loss, seed));
      case 2 ->
          harsh(
              count + " port-writes are " + fate, () -> twin.losses().nextPortWrites(count, fate));
      case 3 -> harsh("deliver late port-writes", twin::releaseLatePortWrites);
      default -> harsh(strays + " port-writes from nowhere", () -> inject(stray, strays));
    };
  }

  private void inject(Event event, int times) {
    for (int n = 0; n < times; n++) {
      rig.controllers().forEach(board -> twin.inject(board.name().text(), event));
    }
  }

  private void flap(String port) {
    if (!cut.contains(port)) {
      flapped = true;
      for (int n = 0; n < MORE_THAN_A_QUEUE; n++) {
        rig.after(10L * n, () -> twin.cut(port));
        rig.after(10L * n + 5, () -> twin.mend(port));
      }
    }
  }

  /** Whether a port has flapped since the last call, and so may rightly be in quarantine. */
  boolean takeFlapping() {
    boolean any = flapped;
    flapped = false;
    return any;
  }

  private void cut(String port) {
    twin.cut(port);
    cut.add(port);
  }

  /** A fixed endpoint's counts cannot be written, so nobody could bring those back in step. */
  private Fault mend(String port) {
    boolean fixed =
        rig.chassis()
            .wiring()
            .peerOf(PortRef.parse(port))
            .filter(far -> far.device().device().equals("fpga"))
            .isPresent();
    Twin.AckIds ackIds = fixed ? Twin.AckIds.AS_LEFT : pick(List.of(Twin.AckIds.values()));
    return harsh(
        "mend " + port + " with ackIDs " + ackIds,
        () -> {
          twin.mend(port, ackIds);
          cut.remove(port);
        });
  }

  /** The API refuses to shut a controller's port. */
  private void toggle(PortRef port) {
    boolean controller =
        rig.chassis()
            .wiring()
            .peerOf(port)
            .filter(far -> far.device().device().startsWith("ctl"))
            .isPresent();
    if (!controller && !rig.disabledPorts().remove(port)) {
      rig.disabledPorts().add(port);
    }
  }

  private void reset(String chip) {
    if (twin.switches().contains(chip)) {
      referee.excuseLockouts();
      twin.reset(chip);
    }
  }

  private void reboot(String endpoint) {
    if (twin.endpoints().contains(endpoint)) {
      rig.controllers().stream()
          .filter(board -> board.name().text().equals(endpoint) && board.running())
          .forEach(
              board -> {
                board.kill();
                rig.after(random.nextInt(LONGEST_ABSENCE_MILLIS), board::start);
              });
      twin.reset(endpoint);
    }
  }

  private void silence(String endpoint) {
    Consumer<Boolean> set =
        silent -> {
          if (twin.endpoints().contains(endpoint)) {
            twin.setSilent(endpoint, silent);
          }
        };
    set.accept(true);
    rig.after(random.nextInt(LONGEST_ABSENCE_MILLIS), () -> set.accept(false));
  }

  private void switchover(Controller board) {
    try {
      if (board.running() && !board.frozen()) {
        board.switchover();
      }
    } catch (RefusedException refused) {
      rig.journal()
          .add(new Happening("refused", board.name().text(), String.valueOf(refused.getMessage())));
    }
  }

  private Fault calm(String description, Runnable begin, long millis, Runnable end) {
    return new Fault(
        description,
        true,
        () -> {
          begin.run();
          rig.after(millis, end);
        });
  }

  private static Fault harsh(String description, Runnable action) {
    return new Fault(description, false, action);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
