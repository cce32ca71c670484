package rioja.nms.survey;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.driver.Exit;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Terminal;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;

/**
 * Surveys a chassis. Where a slot may hold several types of board and something in it has changed,
 * each type is tried in turn, and the one that explains the most is kept.
 */
public final class Surveyor {
  private static final int CONTRADICTION = 1000;
  private static final int ANSWER = -50;
  private static final int WRONG_ID = 20;
  private static final int ROUTED_BEFORE = -10;
  private static final int GAP = 1;

  private final Scene scene;
  private final Chassis chassis;
  private final Set<DeviceName> newcomers = new HashSet<>();
  private final Set<PortRef> explored = new HashSet<>();
  private Fabric latest;

  private Surveyor(Scene scene, Fabric known) {
    this.scene = scene;
    this.chassis = scene.template().chassis();
    this.latest = known;
  }

  /**
   * Looks at the suspect ports, and at all that has no place in {@code known}.
   *
   * @throws FabricException if the fabric changed under the survey, so that it must be repeated
   */
  public static Fabric survey(Scene scene, Fabric known, Predicate<PortRef> suspect) {
    return new Surveyor(scene, known).survey(suspect);
  }

  private Fabric survey(Predicate<PortRef> suspect) {
    Fabric known = latest;
    Map<SlotName, BoardType> best = new HashMap<>();
    chassis
        .slots()
        .forEach(s -> best.put(s.name(), known.boards().getOrDefault(s.name(), s.boards().get(0))));
    Fabric first = walk(best, suspect);
    List<Slot> doubtful =
        chassis.slots().stream()
            .filter(slot -> slot.boards().size() > 1)
            .filter(slot -> changed(slot, known, first) || contradicted(slot, first, suspect))
            .toList();
    Map<SlotName, Integer> misfits = new HashMap<>();
    doubtful.forEach(slot -> misfits.put(slot.name(), misfit(slot, first)));
    int rounds = doubtful.stream().mapToInt(slot -> slot.boards().size()).max().orElse(0);
    for (int round = 0; round < rounds; round++) {
      Map<SlotName, BoardType> trial = new HashMap<>(best);
      for (Slot slot : doubtful) {
        trial.put(slot.name(), slot.boards().get(round % slot.boards().size()));
      }
      Fabric found = walkAgain(trial);
      for (Slot slot : doubtful) {
        int misfit = misfit(slot, found);
        if (misfit < misfits.getOrDefault(slot.name(), 0)) {
          misfits.put(slot.name(), misfit);
          best.put(slot.name(), trial.get(slot.name()));
        }
      }
    }
    Fabric found = walkAgain(best);
    return new Fabric(found.boards(), found.wiring(), found.switches(), found.ports(), newcomers);
  }

  private Fabric walkAgain(Map<SlotName, BoardType> boards) {
    return boards.equals(latest.boards()) ? latest : walk(boards, port -> false);
  }

  private Fabric walk(Map<SlotName, BoardType> boards, Predicate<PortRef> suspect) {
    Wiring wiring =
        boards.equals(latest.boards()) && !latest.switches().isEmpty()
            ? latest.wiring()
            : chassis.wiring(slot -> Objects.requireNonNull(boards.get(slot.name())));
    Walk walk = new Walk(scene, wiring, latest, suspect);
    latest = walk.run(boards);
    explored.addAll(walk.explored());
    newcomers.addAll(latest.newcomers());
    return latest;
  }

  /** Whether something has appeared in a slot. A loss says nothing new about the type of board. */
  private boolean changed(Slot slot, Fabric before, Fabric now) {
    return portsOf(slot, now)
        .anyMatch(
            port -> {
              SeenPort seen = now.port(port).orElseThrow();
              return seen.up()
                  && before
                      .port(port)
                      .filter(was -> was.finding().equals(seen.finding()))
                      .isEmpty();
            });
  }

  /**
   * The type that was kept may be wrong: the board was silent, or swapped between the trials, or
   * has a fixed endpoint, which is taken on trust whenever its link has been down.
   */
  private boolean contradicted(Slot slot, Fabric now, Predicate<PortRef> suspect) {
    return portsOf(slot, now)
        .filter(suspect)
        .anyMatch(
            port -> {
              Finding found = now.port(port).orElseThrow().finding();
              return found.is(PortView.State.UNEXPECTED)
                  || found.is(PortView.State.UNRESPONSIVE)
                  || (explored.contains(port) && scene.template().mayFaceFixedEndpoint(port));
            });
  }

  /** How badly the board assumed for a slot explains what was found there. */
  private int misfit(Slot slot, Fabric found) {
    int gaps = Objects.requireNonNull(found.boards().get(slot.name())).devices().size();
    int switches = (int) found.switches().keySet().stream().filter(name -> in(slot, name)).count();
    return GAP * gaps
        + ANSWER * switches
        + portsOf(slot, found).mapToInt(port -> misfit(port, found)).sum();
  }

  private int misfit(PortRef port, Fabric found) {
    Finding finding = found.port(port).orElseThrow().finding();
    if (!(finding instanceof Finding.Node node)) {
      return finding.is(PortView.State.UNEXPECTED) ? CONTRADICTION : 0;
    }
    if (node.identity() != null) {
      return ANSWER + (node.stage() == Finding.Stage.MISNUMBERED ? WRONG_ID : 0);
    }
    // Of an endpoint that says nothing, only the switch's table tells what it was taken for.
    ReachedSwitch at = found.switchAt(port);
    Exit held = scene.navigator().chip(at).routes().read(at.entryPort(), node.spec().id());
    return held.equals(Exit.port(port.number())) ? ROUTED_BEFORE : -2 * GAP;
  }

  /** The seen ports on a slot's board, and those that face the slot whichever board is in it. */
  private Stream<PortRef> portsOf(Slot slot, Fabric found) {
    Stream<PortRef> facing =
        chassis.traces().stream()
            .flatMap(
                t ->
                    Stream.concat(
                        facing(slot, t.a(), t.b(), found), facing(slot, t.b(), t.a(), found)));
    return Stream.concat(
            found.ports().keySet().stream().filter(port -> in(slot, port.device())), facing)
        .filter(found.ports()::containsKey);
  }

  private static Stream<PortRef> facing(Slot slot, Terminal near, Terminal far, Fabric found) {
    if (!(near instanceof Terminal.Connector own && own.slot().equals(slot.name()))) {
      return Stream.empty();
    }
    if (far instanceof Terminal.Connector other) {
      return Stream.ofNullable(
          Objects.requireNonNull(found.boards().get(other.slot())).connectors().get(other.name()));
    }
    return Stream.of(((Terminal.Pin) far).port());
  }

  private static boolean in(Slot slot, DeviceName device) {
    return device.slot().filter(slot.name()::equals).isPresent();
  }
}
