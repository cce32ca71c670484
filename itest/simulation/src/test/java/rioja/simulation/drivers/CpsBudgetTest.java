package rioja.simulation.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.fabric.IdSize;
import rioja.fabric.driver.Setting;
import rioja.twin.SwitchModel;

class CpsBudgetTest {
  @Test
  void theSettingsOf14SwitchesWith102PortsCostAtMost850Transactions() {
    Bench bench = new Bench(SwitchModel.CPS_1848, IdSize.BITS_16);
    long all = cost(bench, bench.allSettings());
    long perPort = cost(bench, bench.chip.events().portSettings(Bench.NEAR_PORT));
    long perSwitch = all - Bench.PORTS.size() * perPort;

    assertThat(14 * perSwitch + 102 * perPort).isBetween(1L, 850L);
  }

  private static long cost(Bench bench, List<Setting> settings) {
    return bench.cost(() -> settings.forEach(setting -> setting.writeTo(bench.registers)));
  }
}
