package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  private static final int QUICK_SEEDS = 200;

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

  @Test
  void removingTheLockoutTurnsItRed() {
    assertThat(Campaign.run(0, 25, Bug.NO_LOCKOUT).violations())
        .anyMatch(violation -> violation.cause().contains("was ended by a lockout"));
  }

  @Test
  void removingTheReturnRouteTurnsItRed() {
    assertThat(Campaign.run(0, 4, Bug.NO_RETURN_ROUTE).violations()).hasSize(4);
  }
}
