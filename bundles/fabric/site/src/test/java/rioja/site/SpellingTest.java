package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.NEUTRAL;
import static rioja.site.Samples.WIDE;
import static rioja.site.Samples.device;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.site.Site;

/** However a file is spelt or saved, it gives the same site. */
class SpellingTest {
  private static final Site CLEAN = read(WIDE);

  @ParameterizedTest
  @CsvFileSource(resources = "spellings.csv", delimiter = '|', quoteCharacter = '`')
  void aValueMayBeSpeltInSeveralWays(String from, String to) {
    assertThat(read(edit(WIDE, from, to))).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @MethodSource("rioja.site.Samples#siteFiles")
  void lineEndsAndAByteOrderMarkDoNotMatter(Path file) {
    String text = Samples.text(file);
    Site clean = read(text);

    assertThat(read(text.replace("\n", "\r\n"))).isEqualTo(clean);
    assertThat(read(text.replace("\n", "\r"))).isEqualTo(clean);
    assertThat(read("\uFEFF" + text)).isEqualTo(clean);
    assertThat(read(text.strip())).isEqualTo(clean);
    assertThat(read("---\n" + text + "...\n")).isEqualTo(clean);
  }

  @Test
  void jsonMayBeLaidOutInAnyWay() {
    Site clean = read(NEUTRAL);

    assertThat(read("\uFEFF" + NEUTRAL.replace("\n", "\r\n"))).isEqualTo(clean);
    assertThat(read(NEUTRAL.replaceAll("\\s", ""))).isEqualTo(clean);
    assertThat(read(NEUTRAL.replace("  ", "\t"))).isEqualTo(clean);
    assertThat(read(NEUTRAL.replace(": ", ":\t"))).isEqualTo(clean);
    assertThat(read(NEUTRAL.replace("/", "\\/"))).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"备用控制器", "Größe ±2 µs", "запасной", "🛰 100% <b>%s</b>", "no", "007"})
  void aLabelIsKeptAsItIsWritten(String label) {
    Site site = read(edit(WIDE, "Spare", label));

    assertThat(device(site, "c0/ctl1").label()).isEqualTo(label);
    assertThat(site)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*label")
        .isEqualTo(CLEAN);
  }

  @Test
  void aCharacterOfTwoUnitsMayLieAcrossTheEndOfTheParsersBuffer() {
    String comment = "𠮷".repeat(2000) + "\n";

    assertThat(read("#" + comment + WIDE)).isEqualTo(CLEAN);
    assertThat(read("# " + comment + WIDE)).isEqualTo(CLEAN);
  }

  @Test
  void tabsAreSpacesWhereverTheyDoNotIndent() {
    assertThat(read(WIDE.replace(": ", ":\t").replace(", ", ",\t"))).isEqualTo(CLEAN);
    assertThat(read(WIDE.replace("\n", "\t\n\t\n\t# note\n"))).isEqualTo(CLEAN);
  }

  @Test
  void aSiteFileMayBeJsonToo() throws IOException {
    JsonNode tree = new YAMLMapper().readTree(edit(WIDE, "Spare", "a\\/b/c"));

    assertThat(read(tree.toString())).isEqualTo(read(edit(WIDE, "Spare", "a\\/b/c")));
  }

  @Test
  void anchorsAndMergeKeysAreSpeltOut() {
    String anchored = edit(WIDE, "c0..1: {", "c0..1: &first {");

    assertThat(read(edit(anchored, "c2: {template: rack", "c2: {<<: *first"))).isEqualTo(CLEAN);
  }

  @Test
  void aBlankListHoldsNothing() {
    assertThat(read(edit(WIDE, "  solo:\n", "  solo:\n    switches:\n    links:\n")))
        .isEqualTo(CLEAN);
  }
}
