package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.ChassisName;
import rioja.fabric.routing.ChassisRoutes;

/** Routes between chassis, as each chassis lays and repairs them within its charter. */
class RemoteRoutesTest extends RegionScenario {
  @ParameterizedTest
  @CsvSource({"16,false", "16,true", "8,false", "8,true"})
  void aRingIsJoinedExactlyAsTheEngineAdvises(int idBits, boolean mixed) {
    bringUp(RegionSites.ring(idBits, mixed, 4));

    Map<ChassisName, ChassisRoutes> plan = join();

    requireJoined();
    referee.requireNoAlarm();
    plan.forEach(
        (name, advice) -> {
          assertThat(view(name.text()).routes()).isEqualTo(advice.local());
          bridging(name.text())
              .routes()
              .forEach((in, to, out) -> assertThat(advice.remote().exit(in, to)).hasValue(out));
        });
  }
}
