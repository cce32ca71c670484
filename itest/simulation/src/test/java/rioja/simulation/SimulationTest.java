package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.simulation.region.RegionSimulation;

class SimulationTest {
  private static final int QUICK_SEEDS = 200;
  private static final int QUICK_REGIONS = 30;

  @Test
  void aQuickSetOfSeedsKeepsEveryGuarantee() {
    assertThat(Campaign.run(0, QUICK_SEEDS, Bug.NONE).violations()).isEmpty();
  }

  @Test
  @Tag("long")
  void twoThousandMoreSeedsKeepEveryGuarantee() {
    assertThat(Campaign.run(QUICK_SEEDS, 2000, Bug.NONE).violations()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 17, 42})
  void aSeedReplaysExactly(long seed) {
    Simulation first = new Simulation(seed, Bug.NONE::plant);
    Simulation second = new Simulation(seed, Bug.NONE::plant);

    assertThat(first.run()).isEqualTo(second.run());
    assertThat(first.story()).contains("FAULT").isEqualTo(second.story());
  }

  @ParameterizedTest
  @ValueSource(longs = {4202, 6679})
  void aSeedThatOnceStrandedAFixedEndpointKeepsEveryGuarantee(long seed) {
    assertThat(new Simulation(seed, Bug.NONE::plant).run()).isEmpty();
  }

  @Test
  void aQuickSetOfRegionsKeepsEveryGuarantee() {
    assertThat(
            Campaign.run(0, QUICK_REGIONS, seed -> new RegionSimulation(seed, false)).violations())
        .isEmpty();
  }

  @Test
  @Tag("long")
  void fiveHundredMoreRegionsKeepEveryGuarantee() {
    assertThat(
            Campaign.run(QUICK_REGIONS, 500, seed -> new RegionSimulation(seed, false))
                .violations())
        .isEmpty();
  }

  @Test
  void aRegionReplaysExactly() {
    Run first = new RegionSimulation(3, false);
    Run second = new RegionSimulation(3, false);
    assertThat(first.run()).isEqualTo(second.run());
    assertThat(first.story()).contains("FAULT", "region-planned").isEqualTo(second.story());
  }

  @Test
  void additionsThatOvertakeRemovalsTurnItRed() {
    assertThat(
            LongStream.range(0, 100)
                .mapToObj(seed -> new RegionSimulation(seed, true).run().orElse(""))
                .filter(cause -> cause.contains("allow the cycle"))
                .findFirst())
        .isPresent();
  }

  @Test
  void removingTheLockoutTurnsItRed() {
    assertThat(
            LongStream.range(0, 40)
                .mapToObj(seed -> new Simulation(seed, Bug.NO_LOCKOUT::plant).run().orElse(""))
                .filter(cause -> cause.contains("was ended by a lockout"))
                .findFirst())
        .isPresent();
  }

  @Test
  void removingTheReturnRouteTurnsItRed() {
    assertThat(Campaign.run(0, 4, Bug.NO_RETURN_ROUTE).violations()).hasSize(4);
  }
}
