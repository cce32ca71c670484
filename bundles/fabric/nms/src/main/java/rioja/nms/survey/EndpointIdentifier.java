package rioja.nms.survey;

import java.util.Optional;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.nms.survey.Finding.Stage;

/** Decides whether the device beyond a port is the endpoint expected, and how far it is set up. */
public final class EndpointIdentifier {
  /** The bits of the general control register that let an endpoint start work. */
  public static final int ENABLED = GeneralControl.DISCOVERED | GeneralControl.MASTER_ENABLE;

  private EndpointIdentifier() {}

  /** Gives nothing if silence may yet be mended, which is until {@code lastChance}. */
  static Optional<Finding> identify(
      Scene scene,
      LinkMender.End near,
      Device.Endpoint spec,
      LinkMender.Contact contact,
      boolean lastChance) {
    Identity identity = contact.identity();
    if (spec.kind() == Device.Kind.FIXED) {
      return Optional.of(new Finding.Node(spec, Stage.READY, null, null));
    }
    if (identity != null) {
      Registers device = scene.navigator().to(near.onward());
      return Optional.of(examine(device, spec, identity, scene.template().chassis().idSize()));
    }
    if (near.gate() == PortGate.OPEN) {
      // Its traffic may be flowing, and silence to the manager is no reason to stop that.
      return Optional.of(new Finding.Node(spec, Stage.SILENT, null, null));
    }
    return lastChance ? Optional.of(LinkMender.silence(spec.name().port(0))) : Optional.empty();
  }

  /** Reads how far an endpoint is set up. */
  public static Stage stage(Registers device, RegisterMap map, DeviceId id, IdSize idSize) {
    DeviceId held = Csr.idIn(device.read(Csr.BASE_ID), idSize);
    if (!held.equals(id)) {
      return held.equals(idSize.probe()) ? Stage.COLD : Stage.MISNUMBERED;
    }
    boolean enabled =
        (device.read(map.generalControl()) & ENABLED) == ENABLED
            && new SerialPort(device, map, 0).gate() == PortGate.OPEN;
    return enabled ? Stage.READY : Stage.NUMBERED;
  }

  private static Finding examine(
      Registers device, Device.Endpoint spec, Identity identity, IdSize idSize) {
    if ((device.read(Csr.FEATURES) & Csr.FEATURE_SWITCH) != 0) {
      return Finding.unexpected(
          "expected %s, found a switch (%s)".formatted(spec.name(), identity));
    }
    if (spec.identity() != null && !identity.equals(spec.identity())) {
      return Finding.unexpected(
          "expected %s with identity %s, found %s"
              .formatted(spec.name(), spec.identity(), identity));
    }
    if (spec.kind() == Device.Kind.CONTROLLER) {
      return new Finding.Node(spec, Stage.READY, identity, null);
    }
    return RegisterMap.find(device)
        .<Finding>map(
            map -> new Finding.Node(spec, stage(device, map, spec.id(), idSize), identity, map))
        .orElse(Finding.unexpected(spec.name() + " has no LP-serial registers; declare it fixed"));
  }
}
