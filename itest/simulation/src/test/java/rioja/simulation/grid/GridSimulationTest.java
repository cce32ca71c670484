package rioja.simulation.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.simulation.Campaign;

class GridSimulationTest {
  @Test
  void aFewSeedsKeepEveryGuarantee() {
    assertThat(Campaign.run(0, 10, seed -> new GridSimulation(seed, false)).violations()).isEmpty();
  }

  @Test
  @Tag("long")
  void fiveHundredMoreDo() {
    assertThat(Campaign.run(10, 500, seed -> new GridSimulation(seed, false)).violations())
        .isEmpty();
  }

  @Test
  void anAgencyThatWritesWhatItHasLostIsCaught() {
    assertThat(
            LongStream.range(0, 100)
                .anyMatch(seed -> new GridSimulation(seed, true).run().isPresent()))
        .isTrue();
  }

  @Test
  void aSeedReplaysExactly() {
    GridSimulation first = new GridSimulation(3, false);
    GridSimulation second = new GridSimulation(3, false);
    first.run();
    second.run();

    assertThat(second.story()).isNotEmpty().isEqualTo(first.story());
  }
}
