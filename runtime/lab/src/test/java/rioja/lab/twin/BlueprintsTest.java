package rioja.lab.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.TableShape;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;
import rioja.fabric.site.Slot;
import rioja.fabric.site.Terminal;
import rioja.fabric.site.Trace;
import rioja.twin.End;
import rioja.twin.Event;
import rioja.twin.Twin;

class BlueprintsTest {
  private static final Chip RXS =
      new Chip(
          "RXS2448",
          new Identity(0x80E6_0038),
          new TableShape.TwoLevel(4),
          RegisterMap.USUAL_MAP_II);
  private static final Chip STANDARD =
      new Chip(
          Chip.STANDARD, null, new TableShape.Flat(new DeviceId(0x3FF)), RegisterMap.USUAL_MAP_I);

  private final Twin twin =
      new Twin(
          Blueprints.of(
              new Site(
                  IdSize.BITS_16,
                  List.of(chassis("c0", 1, RXS), chassis("c1", 2, STANDARD)),
                  List.of(new Link(PortRef.parse("c0/sw:9"), PortRef.parse("c1/sw:9"), null)),
                  List.of())));

  private static Chassis chassis(String name, int number, Chip chip) {
    SlotName slot = new SlotName(name + "/s1");
    DeviceName hub = new DeviceName(name + "/sw");
    Device controller = endpoint(name + "/ctl0", number << 8, Device.Kind.CONTROLLER);
    return new Chassis(
        new ChassisName(name),
        number,
        IdSize.BITS_16,
        List.of(new Device.Switch(hub, "", chip, List.of(0, 1, 9)), controller),
        List.of(
            new Slot(
                slot,
                List.of(
                    board("dsp", endpoint(slot + "/dsp", number << 8 | 4, Device.Kind.PAYLOAD)),
                    board("fpga", endpoint(slot + "/fpga", number << 8 | 5, Device.Kind.FIXED))))),
        List.of(
            new Trace(
                new Terminal.Pin(hub.port(0)), new Terminal.Pin(controller.name().port(0)), null),
            new Trace(
                new Terminal.Pin(hub.port(1)),
                new Terminal.Connector(slot, "up"),
                new LinkMode(4, 12.5))),
        Set.of(hub.port(9)),
        Set.of());
  }

  private static Device endpoint(String name, int id, Device.Kind kind) {
    return new Device.Endpoint(new DeviceName(name), "", new DeviceId(id), kind, null);
  }

  private static BoardType board(String type, Device endpoint) {
    return new BoardType(type, List.of(endpoint), List.of(), Map.of("up", endpoint.name().port(0)));
  }

  @Test
  void theFirstBoardsAreFittedColdAndTheFibresAreLaid() {
    assertThat(twin.endpoints()).containsExactly("c0/ctl0", "c1/ctl0", "c0/s1/dsp", "c1/s1/dsp");
    assertThat(twin.endpoints()).allMatch(name -> twin.endpoint(name).id() == 0xFFFF);
    assertThat(twin.peer("c0/sw:9")).contains(new End.Pin("c1/sw", 9));
    assertThat(twin.peek("c1/sw", Csr.ROUTE_LIMIT)).isEqualTo(0x3FF);
  }

  @Test
  void anAlternativeBoardBringsItsWiredInId() {
    twin.pull("c1/s1");
    twin.insert("c1/s1", "fpga");

    assertThat(twin.peer("c1/sw:1")).contains(new End.Pin("c1/s1/fpga", 0));
    assertThat(twin.endpoint("c1/s1/fpga").id()).isEqualTo(0x0205);
  }

  @Test
  void aLinkTrainsAsTheTemplateSays() {
    Mport mport = new InProcessMport(twin, "c0/ctl0");
    mport.local().write(RegisterMap.USUAL_MAP_I.generalControl(), GeneralControl.MASTER_ENABLE);
    Registers hub = mport.remote(IdSize.BITS_16.probe(), 0);

    assertThat(new SerialPort(hub, RegisterMap.read(hub), 1).mode())
        .isEqualTo(new LinkMode(4, 12.5));
  }

  @Test
  void anInProcessMportHoldsEventsUntilToldAndIsUnavailableWhilePulled() {
    InProcessMport mport = new InProcessMport(twin, "c0/ctl0");
    List<MportEvent> heard = new ArrayList<>();
    mport.listen(heard::add);
    twin.inject("c0/ctl0", new Event.PortWrite(1, 2, 3, 4));
    assertThat(heard).isEmpty();

    mport.deliverEvents();
    assertThat(heard).containsExactly(new MportEvent.PortWrite(1, 2, 3, 4));

    twin.pull("c0");
    assertThatThrownBy(() -> mport.local().read(0)).isInstanceOf(MportUnavailableException.class);
  }
}
