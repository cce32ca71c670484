package rioja.lab.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.DeviceId;
import rioja.fabric.driver.ErrorBlock;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.twin.Blueprint;
import rioja.twin.PortState;
import rioja.twin.SwitchModel;
import rioja.twin.Training;
import rioja.twin.Twin;

/**
 * Holds the manager's link recovery against the twin's links.
 *
 * <pre>host - 1 [a] 3 - 7 [b] 3 - board</pre>
 */
class LinkRecoveryTest {
  private static final DeviceId HOST = new DeviceId(1);
  private static final DeviceId BOARD = new DeviceId(5);

  private Twin twin;
  private Mport mport;
  private RegisterMap layout;

  private void bringUp(SwitchModel model, double trunkGbaud) {
    twin =
        new Twin(
            Blueprint.withIdBits(8)
                .chip("a", model)
                .chip("b", model)
                .controller("host", "a:1")
                .link("a:3", "b:7", Training.of(4, trunkGbaud))
                .payload("board", "b:3")
                .build());
    mport = new InProcessMport(twin, "host");
    twin.setRoute("a", Twin.ALL_PORTS, HOST.value(), 1);
    twin.setRoute("b", Twin.ALL_PORTS, HOST.value(), 7);
    twin.setRoute("a", Twin.ALL_PORTS, BOARD.value(), 3);
    twin.setRoute("b", Twin.ALL_PORTS, BOARD.value(), 3);
    boot();
    layout = RegisterMap.read(at(0));
    at(2).write(Csr.BASE_ID, Csr.baseId(BOARD));
    Stream.of(port(0, 1), port(0, 3), port(1, 7), port(1, 3), endpointPort(at(2)))
        .forEach(port -> port.setGate(PortGate.OPEN));
    assertThat(twin.delivers("host", "board")).isTrue();
  }

  private void boot() {
    mport.local().write(Csr.BASE_ID, Csr.baseId(HOST));
    mport.local().write(RegisterMap.USUAL_MAP_I.generalControl(), GeneralControl.MASTER_ENABLE);
    endpointPort(mport.local()).setGate(PortGate.OPEN);
  }

  private Registers at(int hops) {
    return mport.remote(BOARD, hops);
  }

  private SerialPort port(int hops, int number) {
    return new SerialPort(at(hops), layout, number);
  }

  private static SerialPort endpointPort(Registers endpoint) {
    return new SerialPort(endpoint, RegisterMap.USUAL_MAP_I, 0);
  }

  private void assertClean(String... ports) {
    assertThat(ports)
        .extracting(twin::port)
        .allMatch(port -> port.carriesData() && port.errors() == 0);
    assertThat(twin.delivers("host", "board")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"STANDARD", "CPS_1848", "RXS_2448"})
  void f1ARebootedHostBringsItsOwnLinkBack(SwitchModel model) {
    bringUp(model, 5);
    twin.setAckIds("a:1", 11, 29);
    twin.reset("host");
    boot();
    SerialPort own = endpointPort(mport.local());
    assertThatThrownBy(() -> at(0).read(Csr.IDENTITY)).isInstanceOf(NoResponseException.class);
    assertThat(own.status().up() && own.status().stopped()).isTrue();

    assertThat(own.resynchronise(port(0, 1))).isTrue();

    assertClean("host:0", "a:1");
  }

  @ParameterizedTest
  @CsvSource({"STANDARD, 2.5", "CPS_1848, 5", "RXS_2448, 5", "RXS_2448, 12.5"})
  void f6ARepluggedCableRecoversAndTheFarSwitchsPortOfThatNumberIsUntouched(
      SwitchModel model, double gbaud) {
    bringUp(model, gbaud);
    PortState bystander = twin.port("b:3");
    twin.cut("a:3");
    twin.mend("a:3", Twin.AckIds.OUT_OF_STEP);
    assertThat(twin.delivers("host", "board")).isFalse();

    assertThat(port(0, 3).resynchronise(port(1, 7))).isTrue();

    assertClean("a:3", "b:7");
    assertThat(twin.port("b:3")).isEqualTo(bystander);
  }

  @ParameterizedTest
  @CsvSource({
    "CPS_1848, 2.5, 31, 0",
    "CPS_1848, 5, 31, 32",
    "CPS_1848, 5, 63, 0",
    "RXS_2448, 12.5, 63, 64",
    "RXS_2448, 12.5, 4095, 0"
  })
  void f7TheAckIdWrapsAtTheWidthOfTheLink(SwitchModel model, double gbaud, int expects, int next) {
    bringUp(model, gbaud);
    twin.setAckIds("a:3", 9, 17);
    twin.setAckIds("b:7", expects, 21);
    List<Integer> expectedAfterEachWrite = new ArrayList<>();
    twin.onWrite(
        write -> {
          if (write.device().equals("b")) {
            expectedAfterEachWrite.add(twin.port("b:7").inboundAckId());
          }
        });

    port(0, 3).resynchronise(port(1, 7));

    assertThat(expectedAfterEachWrite).startsWith(next);
    assertClean("a:3", "b:7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CPS_1848", "RXS_2448"})
  void aLinkIsMendedFromEachEndInTurnWithoutKnowingThePartner(SwitchModel model) {
    bringUp(model, 5);
    twin.setAckIds("a:3", 9, 17);
    twin.setAckIds("b:7", 40, 21);
    Registers byAnotherWay =
        new Registers() {
          @Override
          public int read(int offset) {
            return twin.peek("b", offset);
          }

          @Override
          public void write(int offset, int value) {
            twin.poke("b", offset, value);
          }
        };

    port(0, 3).resynchronise(null);
    new SerialPort(byAnotherWay, layout, 7).resynchronise(null);

    assertClean("a:3", "b:7");
  }

  @Test
  void aFreshBoardIsReachedWithoutKnowingItsLayout() {
    bringUp(SwitchModel.CPS_1848, 5);
    twin.reset("board");
    assertThatThrownBy(() -> at(2).read(Csr.BASE_ID)).isInstanceOf(NoResponseException.class);

    port(1, 3).resynchronise(null);

    assertThat(at(2).read(Csr.BASE_ID)).isEqualTo(0xFF_FFFF);
  }

  @Test
  void recoveryLeavesEventsPendingSoThatBothPortsAreRearmed() {
    bringUp(SwitchModel.STANDARD, 5);
    ErrorBlock errors = new ErrorBlock(layout.errors().orElseThrow());
    at(0).write(errors.enable(3), ErrorBlock.LINK_CHANGES);
    at(1).write(errors.enable(7), ErrorBlock.LINK_CHANGES);
    twin.cut("a:3");
    twin.mend("a:3", Twin.AckIds.OUT_OF_STEP);

    port(0, 3).resynchronise(port(1, 7));

    assertClean("a:3", "b:7");
    assertThat(List.of(port(0, 3), port(1, 7))).allMatch(port -> port.status().eventPending());
  }

  @Test
  void aLinkThatIsDownIsNotReportedAsMended() {
    bringUp(SwitchModel.CPS_1848, 5);
    twin.cut("a:3");

    assertThat(port(0, 3).resynchronise(port(1, 7))).isFalse();
  }
}
