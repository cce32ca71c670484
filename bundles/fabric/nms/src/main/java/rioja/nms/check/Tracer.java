package rioja.nms.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.PortStatus;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.nms.access.Navigator;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.SeenPort;
import rioja.platform.RefusedException;

/** Follows a packet from one endpoint to another through the tables that the switches hold now. */
public record Tracer(Fabric fabric, Navigator navigator) {
  private static final Pattern NUMBER = Pattern.compile("0[xX]([0-9a-fA-F]{1,4})|([0-9]{1,5})");

  /** Takes each endpoint's name, or its ID in decimal or hex. */
  public RouteTrace trace(String from, String to) {
    Device.Endpoint source = endpoint(from);
    Device.Endpoint target = endpoint(to);
    List<RouteTrace.Hop> hops = new ArrayList<>();
    String failure = source.equals(target) ? null : follow(source, target, hops).orElse(null);
    return new RouteTrace(source.name(), target.name(), target.id(), hops, failure);
  }

  /** Adds the hops, and gives the reason if the packet does not arrive. */
  private Optional<String> follow(
      Device.Endpoint source, Device.Endpoint target, List<RouteTrace.Hop> hops) {
    PortRef in = fabric.wiring().peerOf(source.name().port(0)).orElse(null);
    if (in == null || !passesData(in)) {
      return Optional.of(source.name() + " is not online");
    }
    for (Set<PortRef> visited = new HashSet<>(); visited.add(in); ) {
      Exit exit = navigator.chip(fabric.switchAt(in)).routes().read(in.number(), target.id());
      if (!(exit instanceof Exit.Port out)) {
        hops.add(new RouteTrace.Hop(in.device(), in.number(), null));
        return Optional.of(in.device() + " has no route to " + target.id());
      }
      hops.add(new RouteTrace.Hop(in.device(), in.number(), out.number()));
      PortRef leaving = in.device().port(out.number());
      if (!passesData(leaving)) {
        return Optional.of(leaving + " passes no data");
      }
      in = fabric.wiring().peerOf(leaving).orElseThrow();
      if (!fabric.switches().containsKey(in.device())) {
        return in.device().equals(target.name())
            ? Optional.empty()
            : Optional.of("it arrives at " + in.device() + " instead");
      }
    }
    return Optional.of("it circles through " + in.device());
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
                new RefusedException(
                    RefusedException.Reason.NOT_FOUND,
                    "no node of this chassis has the name or ID '%s'; `rioja nodes` lists them"
                        .formatted(nameOrId)));
  }
}
