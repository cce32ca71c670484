package rioja.nms.survey;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.PortStatus;
import rioja.fabric.registers.SerialPort;
import rioja.nms.access.ReachedSwitch;

/**
 * Finds out what lies beyond a bridge port. It reads three registers of the far switch, which
 * belongs to another manager, and writes nothing there.
 *
 * @param before how the port was last seen, if it was
 */
record FibreInspector(Scene scene, ReachedSwitch at, PortRef port, @Nullable SeenPort before) {
  /**
   * What the far end says of itself.
   *
   * @param end null unless it is a switch of the site
   * @param tagged false for a switch that no manager has named yet
   */
  private record Answer(@Nullable PortRef end, boolean tagged, String description) {}

  /**
   * Stops data if the link has been down, before the sign of that is cleared. So an open bridge
   * with no event pending still has the fibre that was identified, whichever manager did that.
   */
  void guard(PortStatus status) {
    boolean lost = !status.up() && declared().isPresent() && (before == null || before.up());
    if (lost || status.eventPending() || status.stopped()) {
      serial().setGate(PortGate.MAINTENANCE);
    }
    if (lost) {
      serial().discardOutstanding();
    }
  }

  /** Completes the look at a port whose link is up. */
  SeenPort identify(SeenPort seen, boolean disturbed) {
    if (!disturbed && before != null && before.finding() instanceof Finding.Fibre known) {
      return seen.with(known);
    }
    Optional<PortRef> inService = declared().filter(far -> seen.gate() == PortGate.OPEN);
    // A tag misleads while the far chassis is being renumbered, so a working fibre is not asked.
    if (inService.filter(far -> far.equals(scene.fibresInService().get(port))).isPresent()) {
      return seen.with(new Finding.Fibre(inService.get(), Finding.Use.NONE));
    }
    PortGate gate = seen.gate() == PortGate.LOCKED ? PortGate.MAINTENANCE : seen.gate();
    if (gate != seen.gate()) {
      serial().setGate(gate);
    }
    Optional<Answer> answer = ask().or(this::askAfterMending);
    boolean stands = inService.isPresent() && answer.map(Answer::end).isEmpty();
    return seen.with(gate)
        .with(stands ? new Finding.Fibre(inService.get(), Finding.Use.NONE) : judge(answer));
  }

  private Finding judge(Optional<Answer> answer) {
    String found = answer.map(Answer::description).orElse("a device that does not answer");
    PortRef expected = declared().orElse(null);
    if (expected == null) {
      return Finding.unexpected(
          "the site has no fibre at %s, but a cable leads to %s".formatted(port, found));
    }
    if (answer.map(Answer::end).filter(expected::equals).isPresent()) {
      return new Finding.Fibre(expected, Finding.Use.NONE);
    }
    return new Finding.Closed(
        answer.filter(Answer::tagged).isPresent()
            ? PortView.State.UNEXPECTED
            : PortView.State.UNRESPONSIVE,
        "the fibre at %s should lead to %s, but leads to %s".formatted(port, expected, found));
  }

  /**
   * The first try guesses the inbound count too, in case the far end has no manager to mend its
   * half. Later ones leave it alone, or two managers could undo each other's work for ever.
   */
  private Optional<Answer> askAfterMending() {
    if (!serial().status().stopped()) {
      return Optional.empty();
    }
    scene.witness().resynchronised(port);
    if (before != null && before.up() && before.finding() instanceof Finding.Closed) {
      serial().alignOutbound();
    } else {
      serial().resynchronise(null);
    }
    return ask();
  }

  private Optional<Answer> ask() {
    try {
      return Optional.of(read(scene.navigator().to(at.beyond(port.number()))));
    } catch (NoResponseException silence) {
      if (!serial().status().up()) {
        throw new FabricException("the fibre at " + port + " went down during the survey");
      }
      return Optional.empty();
    }
  }

  private Answer read(Registers far) {
    if ((far.read(Csr.FEATURES) & Csr.FEATURE_SWITCH) == 0) {
      return new Answer(null, true, "an endpoint");
    }
    int entry = Csr.entryPortIn(far.read(Csr.SWITCH_PORT_INFO));
    SwitchTag tag = SwitchTag.decode(far.read(Csr.COMPONENT_TAG)).orElse(null);
    if (tag == null) {
      return new Answer(null, false, "port " + entry + " of a switch that has no manager yet");
    }
    String stranger =
        "port %d of switch %d in a chassis numbered %d, which the site does not have"
            .formatted(entry, tag.position(), tag.chassis());
    return scene
        .template()
        .abroad()
        .switchTagged(tag)
        .map(name -> new Answer(name.port(entry), true, name.port(entry).toString()))
        .orElse(new Answer(null, true, stranger));
  }

  private Optional<PortRef> declared() {
    return scene.template().abroad().fibreAt(port).map(fibre -> fibre.opposite(port));
  }

  private SerialPort serial() {
    return scene.navigator().port(at, port.number());
  }
}
