package rioja.nms.survey;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.mport.FabricException;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Way;

/**
 * One breadth-first walk from the controller, guided by the template. What an earlier walk found is
 * believed, at no cost, unless it is suspect. So one algorithm serves a cold start, a sweep and the
 * look at a single port.
 *
 * <p>The cheap and certain goes first: believed links, then links to be explored, and last those
 * that gave no clear answer, by which time their far end may have been reached some other way.
 */
final class Walk {
  private final Scene scene;
  private final Wiring wiring;
  private final Fabric known;
  private final Predicate<PortRef> suspect;
  private final PortInspector inspector;
  private final SwitchIdentifier identifier;
  private final LinkMender mender;

  private final Map<DeviceName, ReachedSwitch> reached = new LinkedHashMap<>();
  private final Map<PortRef, SeenPort> ports = new LinkedHashMap<>();
  private final Set<DeviceName> newcomers = new HashSet<>();
  private final Set<DeviceName> recalled = new HashSet<>();
  private final Set<PortRef> explored = new HashSet<>();
  private final Set<PortRef> reopened = new HashSet<>();
  private final Queue<ReachedSwitch> toOpen = new ArrayDeque<>();
  private final Queue<PortRef> toExplore = new ArrayDeque<>();
  private final Queue<PortRef> putOff = new ArrayDeque<>();

  Walk(Scene scene, Wiring wiring, Fabric known, Predicate<PortRef> suspect) {
    this.scene = scene;
    this.wiring = wiring;
    this.known = known;
    this.suspect = suspect;
    inspector = new PortInspector(scene, wiring);
    identifier = new SwitchIdentifier(scene, wiring, known, reached);
    mender = new LinkMender(scene, wiring);
  }

  Fabric run(Map<SlotName, BoardType> boards) {
    PortRef own = scene.template().ownPort();
    if (known.switches().containsKey(own.device())) {
      toOpen.add(enrol(identifier.believed(Way.NEIGHBOUR, own), false));
    } else if (scene.hearsay().ports().containsKey(own)) {
      toOpen.add(recall(Way.NEIGHBOUR, own));
    } else {
      toOpen.add(enrol(identifier.neighbour(own), true));
    }
    while (!toOpen.isEmpty() || !toExplore.isEmpty() || !putOff.isEmpty()) {
      if (!toOpen.isEmpty()) {
        open(toOpen.remove());
      } else if (!toExplore.isEmpty()) {
        explore(toExplore.remove(), false);
      } else {
        explore(putOff.remove(), true);
      }
    }
    requireConsistent();
    return new Fabric(boards, wiring, reached, ports, newcomers);
  }

  /** The ports whose links were in doubt. */
  Set<PortRef> explored() {
    return explored;
  }

  private ReachedSwitch enrol(ReachedSwitch found, boolean newcomer) {
    reached.put(found.name(), found);
    if (newcomer) {
      newcomers.add(found.name());
    }
    return found;
  }

  private ReachedSwitch recall(Way way, PortRef entry) {
    recalled.add(entry.device());
    return enrol(identifier.recall(way, entry), true);
  }

  private SeenPort look(ReachedSwitch at, int number) {
    PortRef port = at.name().port(number);
    SeenPort before = believed(port);
    if (before != null && !suspect.test(port)) {
      return before;
    }
    Optional<SeenPort> told =
        recalled.contains(at.name()) ? inspector.asTold(at, number) : Optional.empty();
    return told.orElseGet(() -> inspector.inspect(at, number, before));
  }

  /** Notes each port of a switch, and follows the links that are still believed. */
  private void open(ReachedSwitch at) {
    for (int number : at.spec().ports()) {
      PortRef port = at.name().port(number);
      SeenPort seen = look(at, number);
      ports.put(port, seen);
      if (seen.finding() instanceof Finding.Unexplored) {
        toExplore.add(port);
      } else if (seen.finding() instanceof Finding.Trunk) {
        PortRef far = farEnd(port);
        if (!reached.containsKey(far.device())) {
          Way way = at.beyond(number);
          toOpen.add(
              recalled.contains(at.name())
                  ? recall(way, far)
                  : enrol(identifier.believed(way, far), false));
        }
      }
    }
  }

  private @Nullable SeenPort believed(PortRef port) {
    boolean sameSetting =
        known.wiring().equals(wiring)
            || (known.wiring().linkAt(port).equals(wiring.linkAt(port))
                && deviceBeyond(port, known.wiring()).equals(deviceBeyond(port, wiring)));
    return sameSetting && !newcomers.contains(port.device()) ? known.ports().get(port) : null;
  }

  private void explore(PortRef near, boolean lastChance) {
    if (!(seen(near).finding() instanceof Finding.Unexplored)) {
      return;
    }
    explored.add(near);
    PortRef far = farEnd(near);
    List<LinkMender.End> ends = new ArrayList<>(List.of(end(near)));
    if (reached.containsKey(far.device()) && reopen(far)) {
      ends.add(end(far));
    }
    boolean blindRemedies = lastChance && !reached.containsKey(far.device()) && !anyStrayCable();
    LinkMender.Contact contact = mender.contact(ends, blindRemedies);
    contact.gates().forEach((port, gate) -> ports.put(port, seen(port).with(gate)));
    Optional<Finding> finding =
        wiring.device(far.device()).orElseThrow() instanceof Device.Endpoint endpoint
            ? EndpointIdentifier.identify(scene, end(near), endpoint, contact, lastChance)
            : exploreTrunk(near, far, contact, lastChance);
    finding.ifPresentOrElse(
        found -> ports.put(near, seen(near).with(found)), () -> putOff.add(near));
  }

  private Optional<Finding> exploreTrunk(
      PortRef near, PortRef far, LinkMender.Contact contact, boolean lastChance) {
    Identity identity = contact.identity();
    if (identity == null) {
      return lastChance ? Optional.of(LinkMender.silence(far)) : Optional.empty();
    }
    SwitchIdentifier.Verdict verdict = identifier.identify(end(near), far, identity, lastChance);
    if (verdict instanceof SwitchIdentifier.Refused refused) {
      return Optional.of(refused.finding());
    }
    if (!(verdict instanceof SwitchIdentifier.Found found)) {
      return Optional.empty();
    }
    ports.put(near, seen(near).with(new Finding.Trunk()));
    if (!reached.containsKey(far.device())) {
      open(enrol(found.reached(), found.newcomer()));
    }
    ports.put(far, new SeenPort(seen(far).gate(), seen(near).mode(), new Finding.Trunk()));
    return Optional.of(new Finding.Trunk());
  }

  /**
   * Has the far end of a link in doubt explored too, and tells whether it has a link. It does so
   * once, or two ends that are both refused would reopen each other for ever.
   */
  private boolean reopen(PortRef far) {
    if (!(seen(far).finding() instanceof Finding.Unexplored) && reopened.add(far)) {
      ports.put(far, inspector.inspect(end(far).at(), far.number(), null));
      putOff.add(far);
    }
    return seen(far).finding() instanceof Finding.Unexplored;
  }

  /** With a cable where none should be, a silent link may end at any switch at all. */
  private boolean anyStrayCable() {
    return ports.entrySet().stream()
        .anyMatch(
            port ->
                port.getValue().finding().is(PortView.State.UNEXPECTED)
                    && wiring.linkAt(port.getKey()).isEmpty()
                    && !scene.template().chassis().bridges().contains(port.getKey()));
  }

  private void requireConsistent() {
    ports.forEach(
        (port, seen) -> {
          if (seen.finding() instanceof Finding.Trunk) {
            requireTrunk(farEnd(port));
          }
        });
    reached.values().stream()
        .filter(at -> at.way().via() != null)
        .forEach(at -> requireTrunk(at.name().port(at.entryPort())));
  }

  private void requireTrunk(PortRef port) {
    if (!(seen(port).finding() instanceof Finding.Trunk)) {
      throw new FabricException("the link at " + port + " changed during the survey");
    }
  }

  private LinkMender.End end(PortRef port) {
    return new LinkMender.End(
        Objects.requireNonNull(reached.get(port.device())), port, seen(port).gate());
  }

  private SeenPort seen(PortRef port) {
    return Objects.requireNonNull(ports.get(port));
  }

  private PortRef farEnd(PortRef port) {
    return wiring.peerOf(port).orElseThrow();
  }

  private static Optional<Device> deviceBeyond(PortRef port, Wiring wiring) {
    return wiring.peerOf(port).flatMap(far -> wiring.device(far.device()));
  }
}
