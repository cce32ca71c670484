package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;

class RegionDealerTest {
  private static final String THREE = Samples.text(Samples.EXAMPLES.resolve("regions.yaml"));
  private static final String FIVE =
      Samples.edit(THREE.substring(0, THREE.indexOf("\nregions:")), "c0..2:", "c0..4:");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | [r0=[c0, c1, c2, c3, c4]]
          2 | [r0=[c0, c1, c2], r1=[c3, c4]]
          3 | [r0=[c0, c1], r1=[c2, c3], r2=[c4]]
          5 | [r0=[c0], r1=[c1], r2=[c2], r3=[c3], r4=[c4]]
          """)
  void chassisAreDealtIntoRunsOfNearlyOneLength(int count, String wanted) {
    String dealt = deal(FIVE, count);

    assertThat(regions(dealt)).hasToString(wanted);
    assertThat(dealt).startsWith(FIVE.strip());
  }

  @ParameterizedTest
  @ValueSource(strings = {"# the end", "regions:\n", "regions: {}\n", "...\n"})
  void howeverAFileWithNoRegionsEnds(String end) {
    assertThat(regions(deal(FIVE + end, 2))).containsExactly("r0=[c0, c1, c2]", "r1=[c3, c4]");
  }

  @Test
  void aNeutralFabricKeepsItsChassisAndFibres() {
    Site before = Samples.read(Samples.NEUTRAL);

    String dealt = deal(Samples.NEUTRAL, 2);

    assertThat(regions(dealt)).containsExactly("r0=[c0]", "r1=[c4]");
    assertThat(Samples.read(dealt).chassis()).isEqualTo(before.chassis());
    assertThat(Samples.read(dealt).fibres()).isEqualTo(before.fibres());
  }

  @Test
  void aSiteWithThatManyRegionsIsLeftAlone() {
    assertThat(deal(THREE, 3)).isEqualTo(THREE);
  }

  @Test
  void aCountThatTheSiteCannotHaveIsBadInput() {
    assertRefused(THREE, 2, "names its own regions, [r0, r1, r2], so it cannot have 2");
    assertRefused(THREE, 1, "names its own regions");
    assertRefused(FIVE, 6, "has 5 chassis, too few for 6 regions");
    assertRefused(FIVE, 0, "at least 1 region, not 0");
  }

  private static void assertRefused(String text, int count, String cause) {
    assertThatThrownBy(() -> deal(text, count))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            RefusedException.class,
            e -> assertThat(e.reason()).isEqualTo(RefusedException.Reason.BAD_INPUT));
  }

  private static String deal(String text, int count) {
    return RegionDealer.deal(Samples.FILE, text, count);
  }

  private static List<String> regions(String text) {
    return Samples.read(text).regions().stream()
        .map(region -> region.name() + "=" + region.chassis())
        .toList();
  }
}
