package rioja.simulation.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.simulation.Campaign;

class GridSimulationTest {
  @Test
  void fiftySeedsKeepEveryGuarantee() {
    assertThat(Campaign.run(0, 50, seed -> new GridSimulation(seed, false)).violations()).isEmpty();
  }

  @Test
  @Tag("long")
  void aThousandMoreDo() {
    assertThat(Campaign.run(50, 1000, seed -> new GridSimulation(seed, false)).violations())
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
