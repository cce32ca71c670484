package rioja.kernelrig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.twin.Adapter;
import rioja.twin.Blueprint;
import rioja.twin.Event;
import rioja.twin.SwitchModel;
import rioja.twin.Twin;

/** The JNA driver on the real {@code /dev/rio_mport0}, without a manager. */
@Tag("long")
class LinuxDriverTest {
  private static final int SELF = 0x01;
  private static final List<String> ANSWERS =
      List.of("BITS_8", "0x03740038", "no response from 0x77 at hop 1, register 0x0");
  private static final String DOORBELL =
      new MportEvent.Doorbell(new DeviceId(DriverProbe.PEER), 0xFACE).toString();
  private static final String PORT_WRITE =
      new MportEvent.PortWrite(0x8000_0001, 0x20, 7, 0x40).toString();

  @Test
  void registersAndEventsPassAndOnlyADeathLeavesHooksInTheKernel(@TempDir Path scratch)
      throws Exception {
    Twin twin = twoControllers();
    Adapter peer = twin.adapter("c0/ctl1");
    List<Event> heard = new CopyOnWriteArrayList<>();
    peer.onEvent(() -> peer.nextEvent().ifPresent(heard::add));

    try (Guest guest = Guest.boot(twin, "probe", scratch)) {
      for (int run : List.of(1, 2, 3)) {
        guest.await("the doorbell of run " + run, () -> heard.size() == run);
        guest.change(
            fabric -> {
              peer.ring(SELF, 0xFACE);
              fabric.inject("c0/ctl0", new Event.PortWrite(0x8000_0001, 0x20, 7, 0x40));
              fabric.inject("c0/ctl0", new Event.PortWrite(DriverProbe.LAST, 0, 0, 0));
            });
      }
      guest.awaitSuccess();

      assertThat(heard).containsOnly(new Event.Doorbell(SELF, DriverProbe.GREETING));
      List<String> sound = List.of(DOORBELL, PORT_WRITE);
      List<String> afterADeath = List.of(PORT_WRITE, PORT_WRITE);
      assertThat(guest.said("probe: "))
          .isEqualTo(
              Stream.of(ANSWERS, sound, ANSWERS, sound, ANSWERS, afterADeath)
                  .flatMap(List::stream)
                  .toList());
      assertThat(guest.kernelTrouble()).isEmpty();
    }
  }

  /** Both have IDs, routes and open ports. Each one's port has the number of its ID. */
  private static Twin twoControllers() {
    Twin twin =
        new Twin(
            Blueprint.withIdBits(8)
                .chip("c0/sw0", SwitchModel.CPS_1848)
                .controller("c0/ctl0", "c0/sw0:" + SELF)
                .controller("c0/ctl1", "c0/sw0:" + DriverProbe.PEER)
                .build());
    RegisterMap map = RegisterMap.USUAL_MAP_I;
    int open = PortGate.OPEN.applyTo(0);
    Map.of("c0/ctl0", SELF, "c0/ctl1", DriverProbe.PEER)
        .forEach(
            (controller, id) -> {
              twin.poke(controller, Csr.BASE_ID, Csr.baseId(new DeviceId(id)));
              twin.poke(controller, map.generalControl(), GeneralControl.MASTER_ENABLE);
              twin.poke(controller, map.portRegister(0, 0x5C), open);
              twin.poke("c0/sw0", map.portRegister(id, 0x5C), open);
              twin.setRoute("c0/sw0", Twin.ALL_PORTS, id, id);
            });
    return twin;
  }
}
