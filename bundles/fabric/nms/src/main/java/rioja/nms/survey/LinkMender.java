package rioja.nms.survey;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.nms.PortView;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.PortStatus;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Way;

/** Gets an answer through a link that is up, mending the link if it passes nothing. */
record LinkMender(Scene scene, Wiring wiring) {
  /** One end of a link, on a switch that was reached. */
  record End(ReachedSwitch at, PortRef port, PortGate gate) {
    Way onward() {
      return at.beyond(port.number());
    }
  }

  /**
   * How an attempt went.
   *
   * @param identity of the device that answered, if one did
   * @param gates of the link's ends afterwards. Data is stopped before a link is mended, because
   *     the device beyond it may be another one now.
   */
  record Contact(@Nullable Identity identity, Map<PortRef, PortGate> gates) {}

  static Finding silence(PortRef far) {
    return new Finding.Closed(
        PortView.State.UNRESPONSIVE, "the link is up, but " + far.device() + " does not answer");
  }

  /**
   * Asks the device beyond the first of {@code ends} who it is.
   *
   * @param ends the second is given where the template's far end can be reached another way
   * @param blindRemedies whether to act on the far end unseen, trusting the template
   */
  Contact contact(List<End> ends, boolean blindRemedies) {
    End near = ends.get(0);
    Map<PortRef, PortGate> gates = new HashMap<>();
    for (End end : ends) {
      gates.put(end.port(), end.gate());
      if (end.gate() == PortGate.LOCKED) {
        admitMaintenanceOnly(end, gates);
      }
    }
    if (expected(near) instanceof Device.Endpoint endpoint
        && endpoint.kind() == Device.Kind.FIXED) {
      if (near.gate() != PortGate.OPEN || stopped(near)) {
        mendFixed(near);
      }
      return new Contact(null, gates);
    }
    Identity identity = ask(near);
    // What is silent here may be another type of board's fixed endpoint, hard at work.
    boolean mayBeWorking =
        near.gate() == PortGate.OPEN && scene.template().mayFaceFixedEndpoint(near.port());
    return new Contact(
        identity != null ? identity : mend(ends, gates, blindRemedies && !mayBeWorking), gates);
  }

  /**
   * A fixed endpoint tells only the ackID that it expects. If that is 0 it is taken to have
   * restarted, and otherwise to send on as this end expects. Where either guess proves wrong, as
   * after the switch was reset, nothing but a reset gives the two ends a common count again.
   */
  private void mendFixed(End near) {
    SerialPort port = serial(near);
    PortStatus status = port.status();
    OptionalInt expected = port.partnerExpects();
    boolean inStep = expected.equals(OptionalInt.of(port.outboundAckId()));
    if (inStep && status.inputStopped() && mayReset(near)) {
      port.resetPartner();
      scene.witness().reset(near.port(), false);
      resynchronise(near, null);
    } else if (expected.equals(OptionalInt.of(0))) {
      resynchronise(near, null);
    } else if (!inStep || status.stopped()) {
      scene.witness().resynchronised(near.port());
      port.alignOutbound();
    }
  }

  /** Another type of board might have a switch there, which a reset would take out of service. */
  private boolean mayReset(End near) {
    return near.gate() == PortGate.OPEN
        && scene.template().facesOnlyFixedEndpoints(near.port())
        && scene.witness().worthResetting(near.port());
  }

  private @Nullable Identity mend(
      List<End> ends, Map<PortRef, PortGate> gates, boolean blindRemedies) {
    End near = ends.get(0);
    Identity identity = null;
    if (ends.stream().anyMatch(this::stopped)) {
      ends.forEach(end -> admitMaintenanceOnly(end, gates));
      ends.forEach(end -> resynchronise(end, null));
      identity = ask(near);
    }
    if (identity == null && blindRemedies && stopped(near)) {
      resynchronise(near, farPort(near));
      identity = ask(near);
    }
    if (identity == null && blindRemedies && expected(near) instanceof Device.Switch far) {
      admitMaintenanceOnly(near, gates);
      identity = askAfterReset(near, far);
    }
    return identity;
  }

  private @Nullable Identity askAfterReset(End near, Device.Switch far) {
    if (!scene.witness().worthResetting(near.port()) || !freeFarPort(near, far)) {
      return null;
    }
    Identity identity = ask(near);
    scene.witness().reset(near.port(), identity != null);
    return identity;
  }

  /** Lifts a lockout that was set at the far end before that switch was cut off. */
  private boolean freeFarPort(End near, Device.Switch far) {
    Identity identity = far.chip().identity();
    if (identity == null) {
      return false;
    }
    IdSize idSize = scene.template().chassis().idSize();
    SwitchFacts facts = new SwitchFacts(identity, far.chip().layout(), idSize.probe(), idSize);
    OptionalInt command =
        SwitchDriver.choose(scene.drivers(), far.chip(), identity, 0)
            .map(
                driver ->
                    driver.open(scene.navigator().once(near.onward()), facts).portResetCommand())
            .orElse(OptionalInt.empty());
    if (command.isPresent()) {
      serial(near).linkRequest(command.getAsInt());
      resynchronise(near, null);
    }
    return command.isPresent();
  }

  private void resynchronise(End end, @Nullable SerialPort partner) {
    scene.witness().resynchronised(end.port());
    try {
      serial(end).resynchronise(partner);
    } catch (NoResponseException stillOutOfStep) {
      // Throws in turn if it was this end that fell silent.
      serial(end).status();
    }
  }

  private SerialPort farPort(End near) {
    RegisterMap layout =
        expected(near) instanceof Device.Switch far ? far.chip().layout() : RegisterMap.USUAL_MAP_I;
    int number = wiring.peerOf(near.port()).orElseThrow().number();
    return new SerialPort(scene.navigator().once(near.onward()), layout, number);
  }

  private @Nullable Identity ask(End near) {
    try {
      return new Identity(scene.navigator().to(near.onward()).read(Csr.IDENTITY));
    } catch (NoResponseException silence) {
      if (!serial(near).status().up()) {
        throw new FabricException("the link at " + near.port() + " went down during the survey");
      }
      return null;
    }
  }

  private void admitMaintenanceOnly(End end, Map<PortRef, PortGate> gates) {
    if (gates.put(end.port(), PortGate.MAINTENANCE) != PortGate.MAINTENANCE) {
      serial(end).setGate(PortGate.MAINTENANCE);
    }
  }

  private boolean stopped(End end) {
    return serial(end).status().stopped();
  }

  private Device expected(End near) {
    return wiring.peerOf(near.port()).flatMap(far -> wiring.device(far.device())).orElseThrow();
  }

  private SerialPort serial(End end) {
    return scene.navigator().port(end.at(), end.port().number());
  }
}
