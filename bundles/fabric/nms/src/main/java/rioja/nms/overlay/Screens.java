package rioja.nms.overlay;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;
import rioja.overlay.Cell;
import rioja.overlay.Gazetteer;

/** The entries that must drop, so that traffic stops at the port where it enters the chassis. */
record Screens(Template template, Gazetteer gazetteer, Fabric fabric) {
  /** Only a network may send anything in from another region. */
  Stream<Cell> atGateways() {
    return fibres()
        .filter(port -> gazetteer.gateway(port).isPresent())
        .flatMap(port -> template.ids().stream().map(id -> new Cell(port, id, false)));
  }

  /** Those that keep an isolated network's members and outsiders apart. */
  Stream<Cell> around(NetworkSpec network) {
    Set<DeviceName> members = Set.copyOf(network.members());
    List<Cell> fromMembers = barred(endpoint -> !members.contains(endpoint));
    List<Cell> fromOutsiders = barred(members::contains);
    Stream<Cell> atEndpoints =
        fabric.wiring().endpoints().stream()
            .filter(each -> each.kind() != Device.Kind.CONTROLLER)
            .flatMap(
                each ->
                    fabric.wiring().peerOf(each.name().port(0)).stream()
                        .flatMap(
                            port ->
                                at(
                                    port,
                                    members.contains(each.name()) ? fromMembers : fromOutsiders)));
    // Then no other chassis need know of the network.
    boolean staysHere = network.chassis().equals(List.of(template.chassis().name()));
    return Stream.concat(
        atEndpoints,
        staysHere ? fibres().flatMap(port -> at(port, fromOutsiders)) : Stream.empty());
  }

  /** The entries, at some port, that lead to these endpoints and to no others but controllers. */
  private List<Cell> barred(Predicate<DeviceName> forbidden) {
    Map<Cell, Boolean> verdicts = new LinkedHashMap<>();
    for (Chassis chassis : gazetteer.site().chassis()) {
      boolean routed =
          chassis.name().equals(template.chassis().name())
              || !template.abroad().destinations().isEmpty();
      for (Device.Endpoint each : gazetteer.endpoints(chassis.name())) {
        if (routed && each.kind() != Device.Kind.CONTROLLER) {
          Cell cell = gazetteer.cell(template.ownPort(), chassis.name(), each.id());
          verdicts.merge(cell, forbidden.test(each.name()), Boolean::logicalAnd);
        }
      }
    }
    return verdicts.keySet().stream().filter(verdicts::get).toList();
  }

  private Stream<PortRef> fibres() {
    return template.abroad().fibrePorts().stream();
  }

  private static Stream<Cell> at(PortRef port, List<Cell> cells) {
    return cells.stream().map(cell -> cell.movedTo(port));
  }
}
