package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RegionBenchmarkTest {
  @Test
  void aRegionIsTheTorusNearestToACubeOrElseARing() {
    assertThat(RegionBenchmark.fabric(64)).isEqualTo(DualStars.torus(4, 4, 4));
    assertThat(RegionBenchmark.fabric(16)).isEqualTo(DualStars.torus(4, 2, 2));
    assertThat(RegionBenchmark.fabric(8)).isEqualTo(DualStars.torus(2, 2, 2));
    assertThat(RegionBenchmark.fabric(9)).isEqualTo(DualStars.ring(9));
  }
}
