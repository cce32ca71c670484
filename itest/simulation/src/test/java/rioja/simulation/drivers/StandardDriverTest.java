package rioja.simulation.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.simulation.drivers.Bench.FAR_PORT;
import static rioja.simulation.drivers.Bench.NEAR_PORT;
import static rioja.simulation.drivers.Bench.OWN_PORT;

import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.twin.Part;
import rioja.twin.SwitchModel;

/** What only the standard registers bring with them. */
class StandardDriverTest {
  private final Bench bench =
      new Bench(
          new Part.Switch(Bench.SWITCH, SwitchModel.STANDARD, 0x0002_FFFF, 16, 0x01FF, false),
          IdSize.BITS_16);

  @Test
  void aProbeIdAboveTheLimitLeavesByTheDefaultPort() {
    RouteTable routes = bench.chip.routes();
    DeviceId probe = IdSize.BITS_16.probe();
    routes.write(bench.id(0xFF), Exit.port(NEAR_PORT));
    routes.write(probe, Exit.port(FAR_PORT));
    bench.apply(bench.allSettings());

    assertThat(bench.exitsOf(probe)).containsExactly(FAR_PORT);
    assertThat(routes.read(OWN_PORT, probe)).isEqualTo(Exit.port(FAR_PORT));
    assertThat(bench.exitsOf(bench.id(0xFF))).containsExactly(NEAR_PORT);
  }

  @Test
  void anyOtherIdAboveTheLimitIsRefused() {
    DeviceId tooHigh = new DeviceId(0x0200);
    assertThat(bench.chip.routes().shape().holds(List.of(tooHigh))).isFalse();
    assertThatThrownBy(() -> bench.chip.routes().write(tooHigh, Exit.port(NEAR_PORT)))
        .hasMessageContaining("ends at 0x01FF");
  }

  @Test
  void aSelectionThatIsLostUnnoticedDamagesNoOtherEntry() {
    bench.chip.routes().write(bench.id(0x05), Exit.port(NEAR_PORT));
    RouteTable lossy = bench.through(deadAt(Csr.ROUTE_ID_SELECT)).routes();

    assertThatThrownBy(() -> lossy.write(bench.id(0x06), Exit.port(FAR_PORT)))
        .isInstanceOf(FabricException.class);
    assertThat(bench.exitsOf(bench.id(0x05))).containsExactly(NEAR_PORT);
  }

  @Test
  void aSwitchFromBeforeHotSwapIsNotAskedForItsEvents() {
    assertThat(bench.chip.events().portSettings(NEAR_PORT)).isNotEmpty();
    assertThat(bench.through(deadAt(0x1004)).events().portSettings(NEAR_PORT)).isEmpty();
  }

  /** The switch, with one register that reads 0 and ignores writes. */
  private Registers deadAt(int dead) {
    return new Registers() {
      @Override
      public int read(int offset) {
        return offset == dead ? 0 : bench.registers.read(offset);
      }

      @Override
      public void write(int offset, int value) {
        if (offset != dead) {
          bench.registers.write(offset, value);
        }
      }
    };
  }
}
