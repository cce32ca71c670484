package rioja.nms.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.routing.RouteTables;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Verified;
import rioja.nms.apply.SwitchSetup;
import rioja.nms.bridge.Bridges;
import rioja.nms.overlay.Cover;
import rioja.nms.survey.EndpointIdentifier;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.Template;

/**
 * Reads everything that the manager has set, a small piece at a time so that repairs can come in
 * between. Each piece is held against the plan of the moment.
 */
public final class Audit {
  /** The outcome of one piece. */
  public sealed interface Result {}

  /** Nothing was wrong. */
  public record Sound() implements Result {}

  /** That was the last piece; the next call starts again. */
  public record Finished() implements Result {}

  /** The hardware is not as the manager left it. */
  public sealed interface Difference extends Result {
    String subject();

    String description();
  }

  /** A table entry. One stray write suggests others, and mending them needs a safe order. */
  public record WrongRoute(String subject, String description) implements Difference {}

  /** An endpoint's ID or enables, or its silence. */
  public record WrongEndpoint(PortRef attachment, String subject, String description)
      implements Difference {}

  /** A setting or a lock, which has been put right. */
  public record Mended(String subject, String description) implements Difference {}

  /** What the manager has set. */
  public record Plan(Fabric fabric, RouteTables routes, Bridges bridges, Cover cover) {}

  private sealed interface Piece {}

  private record Settings(DeviceName at) implements Piece {}

  private record Port(PortRef port) implements Piece {}

  private final Queue<Piece> pieces = new ArrayDeque<>();
  private boolean begun;

  public void restart() {
    pieces.clear();
    begun = false;
  }

  public Result next(Template template, Plan plan, Navigator navigator) {
    Fabric fabric = plan.fabric();
    RouteTables routes = plan.routes();
    if (!begun) {
      begun = true;
      fabric.switches().keySet().forEach(name -> pieces.add(new Settings(name)));
      // A closed port's table counts too: the port may open before the next audit.
      for (ReachedSwitch at : fabric.switches().values()) {
        template.wiredPorts(at.spec()).forEach(port -> pieces.add(new Port(at.name().port(port))));
      }
    }
    Piece piece = pieces.poll();
    if (piece instanceof Settings settings && fabric.switches().containsKey(settings.at())) {
      return checkSettings(template, fabric.switches().get(settings.at()), routes, navigator);
    }
    if (piece instanceof Port port && fabric.port(port.port()).isPresent()) {
      ReachedSwitch at = fabric.switchAt(port.port());
      int ingress = port.port().number();
      return firstWrongId(template, at, ingress, routes, plan.cover().beneath(at, navigator))
          .map(DeviceId::toString)
          .or(() -> plan.bridges().audit(at, ingress, navigator).map(ChassisName::text))
          .or(
              () ->
                  plan.cover()
                      .audit(port.port(), navigator.chip(at).routes())
                      .map(DeviceId::toString))
          .map(to -> "the entry for %s from port %d differs from the plan".formatted(to, ingress))
          .<Result>map(description -> new WrongRoute(at.name().text(), description))
          .orElseGet(() -> checkEndpoint(template, fabric, port.port(), navigator));
    }
    begun = piece != null;
    return begun ? new Sound() : new Finished();
  }

  private static Result checkSettings(
      Template template, ReachedSwitch at, RouteTables routes, Navigator navigator) {
    Registers device = navigator.to(at);
    List<String> restored = new ArrayList<>();
    for (Setting setting : new SwitchSetup(template, at, navigator.chip(at)).all(routes)) {
      if (!setting.holdsIn(device)) {
        Verified.write(device, setting);
        restored.add("0x%X".formatted(setting.offset()));
      }
    }
    int holder = device.read(Csr.HOST_LOCK) & 0xFFFF;
    if (holder != Csr.LOCK_FREE) {
      // Writing the holder's ID frees the lock. Should a repeat take it again, the next audit sees.
      device.write(Csr.HOST_LOCK, holder);
      restored.add("the host lock");
    }
    return restored.isEmpty()
        ? new Sound()
        : new Mended(at.name().text(), "restored " + String.join(", ", restored));
  }

  private static Optional<DeviceId> firstWrongId(
      Template template, ReachedSwitch at, int ingress, RouteTables routes, RouteTable table) {
    Iterator<Exit> held = table.readAll(ingress, template.ids()).iterator();
    for (DeviceId id : template.ids()) {
      Exit planned =
          routes.exit(at.name(), id).map(port -> Exit.port(port.number())).orElse(Exit.DROP);
      if (!held.next().equals(planned)) {
        return Optional.of(id);
      }
    }
    return Optional.empty();
  }

  private static Result checkEndpoint(
      Template template, Fabric fabric, PortRef port, Navigator navigator) {
    if (!(fabric.port(port).orElseThrow().finding() instanceof Finding.Node node)
        || node.map() == null) {
      return new Sound();
    }
    String name = node.spec().name().text();
    try {
      Registers device = navigator.to(fabric.beyond(port));
      Finding.Stage stage =
          EndpointIdentifier.stage(
              device, node.map(), node.spec().id(), template.chassis().idSize());
      return stage == Finding.Stage.READY
          ? new Sound()
          : new WrongEndpoint(port, name, "lost its ID or its enables");
    } catch (NoResponseException silence) {
      return new WrongEndpoint(port, name, "did not answer the audit");
    }
  }
}
