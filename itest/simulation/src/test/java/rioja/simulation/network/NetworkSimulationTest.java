package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.simulation.Bug;
import rioja.simulation.Campaign;
import rioja.simulation.Run;

class NetworkSimulationTest {
  private static final int QUICK_SEEDS = 4;

  @Test
  void aQuickSetOfSeedsKeepsEveryGuarantee() {
    assertThat(Campaign.run(0, QUICK_SEEDS, NetworkSimulationTest::sound).violations()).isEmpty();
  }

  @Test
  @Tag("long")
  void threeHundredMoreSeedsKeepEveryGuarantee() {
    assertThat(Campaign.run(QUICK_SEEDS, 300, NetworkSimulationTest::sound).violations()).isEmpty();
  }

  @Test
  void aSeedReplaysExactly() {
    Run first = sound(3);
    Run second = sound(3);

    assertThat(first.run()).isEqualTo(second.run());
    assertThat(first.story()).contains("FAULT", "network-created").isEqualTo(second.story());
  }

  @ParameterizedTest
  @CsvSource({"NO_SCREENS, through an isolation", "NO_PINS, does not reach"})
  void aManagerThatIgnoresPartOfItsOverlayTurnsItRed(Bug bug, String violation) {
    assertThat(violations(bug, 20).filter(cause -> cause.contains(violation)).findFirst())
        .isPresent();
  }

  @Test
  @Tag("long")
  void aDecisionThatIsNeverStoredTurnsItRed() {
    assertThat(
            violations(Bug.NO_DECISION, 200)
                .filter(cause -> cause.contains("half made"))
                .findFirst())
        .isPresent();
  }

  private static Stream<String> violations(Bug bug, int seeds) {
    return LongStream.range(0, seeds)
        .mapToObj(seed -> new NetworkSimulation(seed, bug).run().orElse(""));
  }

  private static Run sound(long seed) {
    return new NetworkSimulation(seed, Bug.NONE);
  }
}
