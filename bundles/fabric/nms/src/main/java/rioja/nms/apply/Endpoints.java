package rioja.nms.apply;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.nms.access.Navigator;
import rioja.nms.access.Verified;
import rioja.nms.survey.EndpointIdentifier;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.Finding.Node;
import rioja.nms.survey.Finding.Stage;
import rioja.nms.survey.SeenPort;

/** Gives payload endpoints their IDs and, once their routes work, lets them start. */
public record Endpoints(Navigator navigator, IdSize idSize) {
  public Fabric number(Fabric fabric) {
    return each(
        fabric, Node::needsId, (port, node) -> number(navigator.to(fabric.beyond(port)), node));
  }

  /** Addresses each endpoint by its own ID, so none is enabled unless its route works. */
  public Fabric enable(Fabric fabric) {
    return each(
        fabric,
        node -> node.stage() == Stage.NUMBERED,
        (port, node) -> enable(navigator.routedTo(node.spec().id(), port), node));
  }

  private Finding number(Registers device, Node node) {
    DeviceId id = node.spec().id();
    if (node.stage() == Stage.MISNUMBERED) {
      // It comes from another place, where it may have been running.
      Verified.write(
          device, Setting.bits(map(node).generalControl(), EndpointIdentifier.ENABLED, 0));
    }
    boolean taken =
        Verified.tryWrite(
            () -> device.write(Csr.BASE_ID, Csr.baseId(id)),
            () -> Csr.idIn(device.read(Csr.BASE_ID), idSize).equals(id));
    return taken
        ? node.at(Stage.NUMBERED)
        : Finding.unexpected(
            "%s does not take the ID %s; if its ID is wired in, declare it fixed"
                .formatted(node.spec().name(), id));
  }

  private static Finding enable(Registers device, Node node) {
    new SerialPort(device, map(node), 0).setGate(PortGate.OPEN);
    int enabled = EndpointIdentifier.ENABLED;
    int control = map(node).generalControl();
    Verified.write(
        node.spec().name(),
        () -> device.write(control, enabled),
        () -> (device.read(control) & enabled) == enabled);
    return node.at(Stage.READY);
  }

  private static Fabric each(
      Fabric fabric, Predicate<Node> due, BiFunction<PortRef, Node, Finding> work) {
    Map<PortRef, SeenPort> changed = new HashMap<>();
    fabric
        .ports()
        .forEach(
            (port, seen) -> {
              if (seen.finding() instanceof Node node && due.test(node)) {
                changed.put(port, seen.with(work.apply(port, node)));
              }
            });
    return fabric.with(changed);
  }

  private static RegisterMap map(Node node) {
    return Objects.requireNonNull(node.map(), "only payload endpoints are set up");
  }
}
