package rioja.lab.twin;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.TableShape;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Terminal;
import rioja.fabric.site.Trace;
import rioja.twin.Blueprint;
import rioja.twin.Board;
import rioja.twin.End;
import rioja.twin.Link;
import rioja.twin.Part;
import rioja.twin.SwitchModel;
import rioja.twin.Training;

/** Describes to the twin the hardware that a site expects. */
public final class Blueprints {
  /** The devices that have a link too fast for anything before Gen3. */
  private final Set<DeviceName> fast = new HashSet<>();

  private Blueprints(Site site) {
    site.fibres().forEach(this::noteIfFast);
    for (Chassis chassis : site.chassis()) {
      int choices = chassis.slots().stream().mapToInt(slot -> slot.boards().size()).max().orElse(1);
      IntStream.range(0, choices)
          .mapToObj(n -> chassis.wiring(slot -> slot.boards().get(n % slot.boards().size())))
          .forEach(wiring -> wiring.links().forEach(this::noteIfFast));
    }
  }

  /**
   * The whole site with its fibres, and the first listed type of board in each slot. The other
   * types can be inserted by name.
   */
  public static Blueprint of(Site site) {
    Blueprints translator = new Blueprints(site);
    Blueprint.Builder blueprint = Blueprint.withIdBits(site.idSize().bits());
    for (Chassis chassis : site.chassis()) {
      chassis.devices().forEach(device -> blueprint.add(translator.part(device)));
      for (Trace trace : chassis.traces()) {
        blueprint.add(new Link(end(trace.a()), end(trace.b()), training(trace.mode())));
      }
      for (Slot slot : chassis.slots()) {
        slot.boards().forEach(type -> blueprint.add(translator.board(slot.name(), type)));
      }
    }
    site.fibres().forEach(fibre -> blueprint.add(link(fibre)));
    return blueprint.build();
  }

  private void noteIfFast(rioja.fabric.site.Link link) {
    if (training(link.mode()).idle() == Training.Idle.IDLE3) {
      fast.add(link.a().device());
      fast.add(link.b().device());
    }
  }

  private Board board(SlotName slot, BoardType type) {
    return new Board(
        slot.text(),
        type.name(),
        type.devices().stream().map(this::part).toList(),
        type.links().stream().map(Blueprints::link).toList(),
        type.connectors().entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, entry -> pin(entry.getValue()))));
  }

  private Part part(Device device) {
    return device instanceof Device.Switch chip ? chip(chip) : endpoint((Device.Endpoint) device);
  }

  private static Part chip(Device.Switch device) {
    Chip chip = device.chip();
    Identity stated = chip.identity();
    int identity = stated == null ? SwitchModel.STANDARD.identity() : stated.register();
    SwitchModel model = SwitchModel.withIdentity(identity);
    Part.Switch usual = Part.Switch.of(device.name().text(), model);
    if (model != SwitchModel.STANDARD) {
      return usual;
    }
    int ports = device.ports().stream().mapToInt(port -> port + 1).max().orElse(1);
    int limit =
        chip.shape() instanceof TableShape.Flat flat ? flat.highest().value() : usual.routeLimit();
    return new Part.Switch(usual.name(), model, identity, ports, limit, chip.layout().mapTwo());
  }

  private Part endpoint(Device.Endpoint device) {
    String name = device.name().text();
    Part.Endpoint usual =
        switch (device.kind()) {
          case PAYLOAD -> Part.Endpoint.payload(name);
          case FIXED -> Part.Endpoint.fixed(name, device.id().value());
          case CONTROLLER -> Part.Endpoint.controller(name);
        };
    Identity stated = device.identity();
    int identity = stated == null ? usual.identity() : stated.register();
    return new Part.Endpoint(
        name, usual.kind(), identity, usual.resetId(), fast.contains(device.name()));
  }

  private static Link link(rioja.fabric.site.Link link) {
    return new Link(pin(link.a()), pin(link.b()), training(link.mode()));
  }

  private static End end(Terminal terminal) {
    return terminal instanceof Terminal.Connector connector
        ? new End.Connector(connector.slot().text(), connector.name())
        : pin(((Terminal.Pin) terminal).port());
  }

  private static End.Pin pin(PortRef port) {
    return new End.Pin(port.device().text(), port.number());
  }

  private static Training training(@Nullable LinkMode mode) {
    return mode == null ? Training.USUAL : Training.of(mode.lanes(), mode.gbaud());
  }
}
