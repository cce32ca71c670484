package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.NARROW;
import static rioja.site.Samples.WIDE;
import static rioja.site.Samples.assertRefused;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.faults;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.InvalidSiteException.Fault;

class WrongFilesTest {
  @ParameterizedTest(name = "{4}")
  @CsvFileSource(
      resources = {"wrong-shape.csv", "wrong-meaning.csv"},
      delimiter = '|',
      quoteCharacter = '`')
  void aMistakeGetsFileLineAndCause(String sample, String from, String to, int line, String cause) {
    String wrong = edit(Samples.named(sample), from, to);

    assertRefused(wrong, line, cause);
    assertRefused("\uFEFF" + wrong.replace("\n", "\r\n"), line, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\uFEFF", "# only a comment\n"})
  void anEmptyFileIsRefused(String text) {
    assertRefused(text, 1, "the file is empty");
  }

  @Test
  void aControlCharacterIsFoundOnItsLine() {
    assertRefused(edit(WIDE, "Spare", "Sp\0re"), 30, "U+0000");
  }

  @Test
  void aNoBreakSpaceThatSpoilsTheSyntaxIsPointedOut() {
    assertRefused(edit(WIDE, "format: 1", "format:\u00A01"), 3, "line 2 has a no-break space");
  }

  @Test
  void aSwitchHasOnlySoManyLanes() {
    String wrong = edit(WIDE, "sw0: CPS-1848", "sw0: {chip: CPS-1616, ports: 16}");

    assertRefused(
        edit(wrong, "2x 5 Gbaud", "4x 5 Gbaud"), 41, "need 20 lanes, but a CPS-1616 has 16");
  }

  @Test
  void aTemplateThatNoChassisUsesIsCheckedToo() {
    String spare = "  spare: {switches: {sw0: CPS-1848}, controllers: {ctl0: 0}}\nchassis:";

    assertRefused(
        edit(NARROW, "chassis:", spare), 15, "template spare: the endpoint ctl0 has no link");
  }

  @Test
  void severalMistakesAreListedInTheOrderOfTheirLines() {
    String wrong =
        edit(edit(edit(WIDE, "fixed:", "fxed:"), "CPS-1616", "CPS-16"), "number: 3", "number: x");

    assertThat(faults(wrong)).extracting(Fault::line).containsExactly(9, 32, 48);
  }

  @Test
  void aMisspeltKeyIsNotAlsoMissing() {
    assertThat(faults(edit(WIDE, "base: 0x20", "bsae: 0x20"))).hasSize(1);
  }

  @Test
  void aFaultyLinkOfATemplateIsOneFaultHoweverManyChassisShareIt() {
    assertThat(faults(edit(WIDE, "[sw0:14, ctl0]", "[sw0:18, ctl0]"))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"wide.yaml", "narrow.yaml", "neutral.json"})
  void randomTyposAreReadOrRefusedButNeverCrash(String sample) {
    String text = Samples.named(sample);
    String keys = "0123456789absx.:/,-[]{} \n\"'&*%#\\?!|é";
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      int at = random.nextInt(text.length() - 3);
      String typed = random.nextBoolean() ? "" : "" + keys.charAt(random.nextInt(keys.length()));
      try {
        Samples.read(text.substring(0, at) + typed + text.substring(at + random.nextInt(4)));
      } catch (InvalidSiteException e) {
        refused++;
        assertThat(e.faults())
            .isNotEmpty()
            .allMatch(fault -> fault.line() >= 1 && fault.line() <= text.lines().count() + 2)
            .noneMatch(fault -> fault.cause().contains("\n"));
      }
    }
    assertThat(refused).isGreaterThan(200);
  }
}
