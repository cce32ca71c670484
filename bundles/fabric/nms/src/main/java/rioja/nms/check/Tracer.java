package rioja.nms.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.PortStatus;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.nms.access.Navigator;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.SeenPort;
import rioja.nms.survey.Template;
import rioja.platform.RefusedException;

/** Follows a packet through the tables that the switches hold now. */
public record Tracer(Template template, Fabric fabric, Navigator navigator) {
  private static final Pattern NUMBER = Pattern.compile("0[xX]([0-9a-fA-F]{1,4})|([0-9]{1,5})");

  /** Takes each endpoint's name, or its ID in decimal or hex. */
  public RouteTrace trace(String from, String to) {
    Device.Endpoint source = endpoint(from);
    Device.Endpoint target = endpoint(to);
    Leg leg =
        source.equals(target)
            ? new Leg(List.of(), null, null)
            : fabric
                .wiring()
                .peerOf(source.name().port(0))
                .filter(this::passesData)
                .map(ingress -> walk(ingress, target.id()))
                .orElse(lost(List.of(), source.name() + " is not online"));
    String failure = leg.onward() == null ? leg.failure() : "it leaves for " + leg.onward();
    return new RouteTrace(source.name(), target.name(), target.id(), leg.hops(), failure);
  }

  /** Follows a packet for any ID of the site from an ingress port to the edge of the chassis. */
  public Leg follow(PortRef ingress, DeviceId id) {
    if (!(fabric.wiring().device(ingress.device()).orElse(null) instanceof Device.Switch spec
        && spec.ports().contains(ingress.number()))) {
      throw notFound("this chassis has no switch port " + ingress + "; `rioja links` lists them");
    }
    if (!template.ids().contains(id)
        && template.abroad().ids().values().stream().noneMatch(ids -> ids.contains(id))) {
      throw notFound("no node of the site has the ID " + id + "; `rioja nodes` lists them");
    }
    return passesData(ingress) ? walk(ingress, id) : lost(List.of(), ingress + " passes no data");
  }

  private Leg walk(PortRef ingress, DeviceId id) {
    List<RouteTrace.Hop> hops = new ArrayList<>();
    PortRef in = ingress;
    for (Set<PortRef> visited = new HashSet<>(); visited.add(in); ) {
      if (!(exit(in, id) instanceof Exit.Port out)) {
        hops.add(new RouteTrace.Hop(in.device(), in.number(), null));
        return lost(hops, in.device() + " has no route to " + id);
      }
      hops.add(new RouteTrace.Hop(in.device(), in.number(), out.number()));
      PortRef leaving = in.device().port(out.number());
      if (!passesData(leaving)) {
        return lost(hops, leaving + " passes no data");
      }
      Finding beyond = fabric.port(leaving).orElseThrow().finding();
      if (beyond instanceof Finding.Fibre fibre) {
        return new Leg(hops, fibre.far(), null);
      }
      if (beyond instanceof Finding.Node node) {
        return node.spec().id().equals(id)
            ? new Leg(hops, null, null)
            : lost(hops, "it arrives at " + node.spec().name() + " instead");
      }
      in = fabric.wiring().peerOf(leaving).orElseThrow();
    }
    return lost(hops, "it circles through " + in.device());
  }

  private Exit exit(PortRef in, DeviceId id) {
    RouteTable table = navigator.chip(fabric.switchAt(in)).routes();
    return template.ids().contains(id)
        ? table.read(in.number(), id)
        : table.readRemote(in.number(), id);
  }

  private static Leg lost(List<RouteTrace.Hop> hops, String why) {
    return new Leg(hops, null, why);
  }

  private static RefusedException notFound(String message) {
    return new RefusedException(RefusedException.Reason.NOT_FOUND, message);
  }

  private boolean passesData(PortRef port) {
    if (fabric.port(port).filter(SeenPort::leadsToData).isEmpty()) {
      return false;
    }
    SerialPort serial = navigator.port(fabric.switchAt(port), port.number());
    PortStatus status = serial.status();
    return status.up() && !status.stopped() && serial.gate() == PortGate.OPEN;
  }

  private Device.Endpoint endpoint(String nameOrId) {
    Matcher number = NUMBER.matcher(nameOrId);
    int id =
        !number.matches()
            ? -1
            : number.group(1) != null
                ? Integer.parseInt(number.group(1), 16)
                : Integer.parseInt(number.group(2));
    return fabric.wiring().endpoints().stream()
        .filter(each -> each.name().text().equals(nameOrId) || each.id().value() == id)
        .findFirst()
        .orElseThrow(
            () ->
                notFound(
                    "no node of this chassis has the name or ID '%s'; `rioja nodes` lists them"
                        .formatted(nameOrId)));
  }
}
