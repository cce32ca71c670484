package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.site.Site;
import rioja.lab.LabPlan;
import rioja.lab.Release;

/** What a lab of several regions would be made of. None is started. */
class RegionPlansTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          regions | --regions 2             | names its own regions
          region  | --regions 3             | has 2 chassis, too few for 3 regions
          region  | --regions 0             | at least 1 region
          region  | --regions 2 --region r2 | no region is named 'r2'; the regions are [r0, r1]
                  | --regions 33            | 1 to 32 regions
                  | --regions -1            | 1 to 32 regions
          """)
  void badInputStartsNothing(String example, String options, String cause, @TempDir Path home) {
    Object[] site = example == null ? new Path[0] : new Path[] {Release.locate().example(example)};

    assertThat(Cli.in(home).run("lab up " + options, site).exits(2).err()).contains(cause);
    assertThat(home).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 32})
  void theExampleComesInAnySize(int count) {
    assertThat(LabPlan.ofRegions(count).readRegions())
        .hasSize(count)
        .allSatisfy(region -> assertThat(region.chassis()).hasSize(1));
  }

  @Test
  void withThreeRegionsItIsTheFile() {
    Site file = LabPlan.of(Release.locate().example("regions")).readSite();

    assertThat(LabPlan.ofRegions(3).readSite()).isEqualTo(file);
  }

  @Test
  void aChassisThatIsOnlyBuiltJoinsTheRegionThatTheHardwareNamesOrElseTheFirst() {
    String four = LabPlan.ofRegions(4).siteText();
    String hardware =
        four.substring(0, four.indexOf("\nregions:"))
            + "\nregions: {r1: {chassis: [c0..2]}, r9: {chassis: [c3]}}";

    assertThat(LabPlan.ofRegions(2).onHardware("four.yaml", hardware).readRegions())
        .map(region -> region.name() + "=" + region.chassis())
        .containsExactly("r0=[c0, c3]", "r1=[c1, c2]");
  }
}
