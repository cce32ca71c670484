package rioja.simulation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.role.Tenure;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.Device;
import rioja.nms.report.Alarms;
import rioja.twin.Access;
import rioja.twin.End;
import rioja.twin.EndpointState;
import rioja.twin.PortState;
import rioja.twin.Twin;

/** Judges a rig by what its twin really holds, never by what a manager says. */
public final class Referee {
  private record Reign(Crew crew, Term term) {}

  private final Rig rig;
  private final Twin twin;
  private final Map<Controller, Term> deposed = new HashMap<>();
  private final Map<Reign, Controller> holders = new HashMap<>();
  private final Set<Reign> forgiven = new HashSet<>();
  private @Nullable String breach;

  /** Checks guarantees 2 and 4 after every step of the rig from now on. */
  public Referee(Rig rig) {
    this.rig = rig;
    this.twin = rig.twin();
    twin.onWrite(this::witness);
    rig.check(this::checkStep);
  }

  /** The path of every pair of endpoints that data reaches now. */
  public Map<List<String>, List<End.Pin>> paths() {
    Map<List<String>, List<End.Pin>> paths = new HashMap<>();
    for (String from : twin.endpoints()) {
      for (String to : twin.endpoints()) {
        if (!from.equals(to) && twin.delivers(from, to)) {
          paths.put(
              List.of(from, to), twin.path(from, twin.endpoint(to).assignedId().orElseThrow()));
        }
      }
    }
    return paths;
  }

  /**
   * Requires that every endpoint that links join to its primary has its position's ID (guarantee
   * 5), that data passes between all of those in each chassis, and that no cycle is left.
   */
  public void requireConverged() {
    rig.crewsAtWork().forEach(this::requireConverged);
    require(twin.isSafe(), () -> "a loop or a dependency cycle is left");
  }

  /** Requires that data passes between the connected endpoints of all these chassis. */
  public void requireJoined(List<Crew> crews) {
    List<String> endpoints = crews.stream().flatMap(c -> connectedEndpoints(c).stream()).toList();
    for (String from : endpoints) {
      for (String to : endpoints) {
        require(from.equals(to) || twin.delivers(from, to), () -> from + " does not reach " + to);
      }
    }
  }

  private void requireConverged(Crew crew) {
    for (String name : connectedEndpoints(crew)) {
      EndpointState state = twin.endpoint(name);
      Set<Integer> ids =
          Device.endpoints(crew.chassis().possibleDevices())
              .filter(spec -> spec.name().text().equals(name))
              .map(spec -> spec.id().value())
              .collect(Collectors.toSet());
      require(
          ids.contains(state.id()), () -> name + " holds the ID " + state.id() + ", not " + ids);
    }
    requireJoined(List.of(crew));
  }

  /** Requires that no port of a primary's part is left open with no link. */
  public void requireDeadPortsShut() {
    Set<String> reached = new LinkedHashSet<>();
    rig.crewsAtWork()
        .forEach(crew -> flood(crew, crew.primary().orElseThrow().name().text(), reached));
    for (String chip : twin.switches().stream().filter(reached::contains).toList()) {
      for (int number : portsOf(chip)) {
        PortState port = twin.port(chip + ":" + number);
        require(
            port.up() || port.gate() != PortState.Gate.OPEN,
            () -> chip + ":" + number + " is dead and open");
      }
    }
  }

  /** Requires that a whole site raises no alarm, but for links that trained slow. */
  public void requireNoAlarm() {
    rig.crewsAtWork().stream()
        .flatMap(crew -> crew.primary().orElseThrow().view().stream())
        .flatMap(view -> Alarms.of(view).stream())
        .forEach(alarm -> require(alarm.kind().equals("link-degraded"), () -> "left: " + alarm));
  }

  /** The connected endpoints of every chassis that is at work. */
  public List<String> connectedEndpoints() {
    return rig.crewsAtWork().stream().flatMap(crew -> connectedEndpoints(crew).stream()).toList();
  }

  /** Those linked to the primary inside its chassis, but for a controller that has no process. */
  public List<String> connectedEndpoints(Crew crew) {
    Set<String> reached = new LinkedHashSet<>();
    flood(crew, crew.primary().orElseThrow().name().text(), reached);
    crew.controllers().stream()
        .filter(board -> !board.running())
        .forEach(board -> reached.remove(board.name().text()));
    return twin.endpoints().stream().filter(reached::contains).toList();
  }

  public static void require(boolean condition, Supplier<String> otherwise) {
    if (!condition) {
      throw new Violation(otherwise.get());
    }
  }

  private void flood(Crew crew, String device, Set<String> reached) {
    if (device.startsWith(crew.name() + "/") && reached.add(device)) {
      for (int number : portsOf(device)) {
        twin.peer(device + ":" + number)
            .filter(far -> !disabled(new End.Pin(device, number)) && !disabled(far))
            .ifPresent(far -> flood(crew, far.device(), reached));
      }
    }
  }

  private boolean disabled(End.Pin pin) {
    return rig.disabledPorts().contains(PortRef.parse(pin.toString()));
  }

  private List<Integer> portsOf(String device) {
    return Device.switches(
            rig.crew(device.substring(0, device.indexOf('/'))).chassis().possibleDevices())
        .filter(spec -> spec.name().text().equals(device))
        .findFirst()
        .map(Device.Switch::ports)
        .orElse(List.of(0));
  }

  private void checkStep() {
    require(twin.stats().unsafeStates() == 0, () -> "a write made a loop or a dependency cycle");
    require(breach == null, () -> String.valueOf(breach));
    for (Controller board : rig.controllers()) {
      board.tenure().ifPresent(tenure -> noteTenure(board, tenure));
    }
  }

  /** A primary is deposed once a later one has surveyed the switch that it hangs on. */
  private void noteTenure(Controller board, Tenure tenure) {
    Controller holder =
        holders.computeIfAbsent(new Reign(board.crew(), tenure.term()), term -> board);
    require(holder.equals(board), () -> "both boards took the term " + tenure.term());
    for (Controller other : board.crew().controllers()) {
      Optional<Term> earlier = other.tenure().map(Tenure::term).filter(tenure.term()::isAfter);
      if (earlier.isPresent()
          && board.view().filter(view -> fences(view, other)).isPresent()
          && !forgiven.contains(new Reign(board.crew(), earlier.get()))) {
        deposed.put(other, earlier.get());
      }
    }
  }

  /** A reset lifts a lockout, and the design promises only to set it again first thing. */
  public void excuseLockouts() {
    rig.controllers()
        .forEach(
            board ->
                board
                    .tenure()
                    .ifPresent(tenure -> forgiven.add(new Reign(board.crew(), tenure.term()))));
    deposed.clear();
  }

  private static boolean fences(ChassisView view, Controller board) {
    return view.ports().stream()
        .anyMatch(
            port ->
                port.state() == PortView.State.FENCED && board.name().port(0).equals(port.peer()));
  }

  private void witness(Access write) {
    deposed.forEach(
        (board, term) -> {
          if (board.name().text().equals(write.sender())
              && board.termAtWork().equals(Optional.of(term))) {
            breach =
                "%s wrote to %s after its term %s was ended by a lockout"
                    .formatted(board.name(), write.device(), term);
          }
        });
  }
}
