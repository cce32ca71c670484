package rioja.nms.survey;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.PortControl;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.PortStatus;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;

/** Reads one switch port, re-arms its events, and decides whether its link needs exploring. */
record PortInspector(Scene scene, Wiring wiring) {
  /** Given how the port was seen {@code before}, an undisturbed link keeps its finding. */
  SeenPort inspect(ReachedSwitch at, int number, @Nullable SeenPort before) {
    PortRef ref = at.name().port(number);
    SerialPort port = scene.navigator().port(at, number);
    Optional<Finding.Closed> shut = shut(ref);
    PortStatus status = port.status();
    boolean disturbed = status.eventPending() || status.stopped();
    Optional<FibreInspector> bridge =
        Optional.of(new FibreInspector(scene, at, ref, before))
            .filter(any -> scene.template().chassis().bridges().contains(ref));
    if (bridge.isPresent()) {
      bridge.get().guard(status);
    }
    // A quarantined port is left unarmed, which is what quiets it.
    if (shut.filter(closed -> closed.is(PortView.State.QUARANTINED)).isEmpty()) {
      scene.witness().saw(ref, status, before);
      status = rearm(at, port, status);
    }
    PortControl control = port.control();
    LinkMode mode = status.up() ? port.mode(control) : null;
    Finding finding =
        shut.isPresent() && !lifted(ref, shut.get(), control.gate())
            ? shut.get()
            : judge(ref, status.up(), disturbed ? null : before);
    SeenPort seen = new SeenPort(control.gate(), mode, finding);
    return finding.is(PortView.State.BRIDGE)
        ? bridge.orElseThrow().identify(seen, disturbed)
        : seen;
  }

  /** What a predecessor said of a port, if one read of its status gives no cause for doubt. */
  Optional<SeenPort> asTold(ReachedSwitch at, int number) {
    PortRef ref = at.name().port(number);
    SeenPort told = scene.hearsay().ports().get(ref);
    if (told == null || shut(ref).isPresent()) {
      return Optional.empty();
    }
    PortStatus status = scene.navigator().port(at, number).status();
    return Optional.of(told).filter(port -> status.up() && !status.latched() && !status.stopped());
  }

  /** Clearing erases an event that comes meanwhile, so the status is read again afterwards. */
  private PortStatus rearm(ReachedSwitch at, SerialPort port, PortStatus status) {
    if (!status.latched()) {
      return status;
    }
    scene.navigator().chip(at).events().rearm(port.number());
    port.clear(status);
    return port.status();
  }

  private boolean lifted(PortRef port, Finding.Closed shut, PortGate gate) {
    return shut.is(PortView.State.QUARANTINED)
        && gate == PortGate.OPEN
        && ends(port).filter(scene.shut()::containsKey).allMatch(scene.witness()::foundOpen);
  }

  private Stream<PortRef> ends(PortRef port) {
    return Stream.concat(Stream.of(port), wiring.peerOf(port).stream());
  }

  private Optional<Finding.Closed> shut(PortRef port) {
    return ends(port)
        .flatMap(end -> Stream.ofNullable(scene.shut().get(end)))
        .filter(closed -> !port.equals(scene.template().ownPort()))
        .findFirst();
  }

  private Finding judge(PortRef port, boolean up, @Nullable SeenPort undisturbed) {
    Template template = scene.template();
    if (port.equals(template.ownPort())) {
      return new Finding.Node(template.self(), Finding.Stage.READY, null, null);
    }
    if (!up) {
      return new Finding.Closed(PortView.State.DOWN, "");
    }
    if (template.chassis().bridges().contains(port)) {
      return new Finding.Closed(PortView.State.BRIDGE, "");
    }
    if (wiring.linkAt(port).isEmpty()) {
      return Finding.unexpected("the template has no link here");
    }
    return undisturbed != null && healthy(undisturbed)
        ? undisturbed.finding()
        : new Finding.Unexplored();
  }

  private static boolean healthy(SeenPort seen) {
    return seen.finding() instanceof Finding.Trunk
        || (seen.finding() instanceof Finding.Node node && node.stage() == Finding.Stage.READY);
  }
}
