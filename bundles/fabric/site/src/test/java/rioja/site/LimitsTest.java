package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.NARROW;
import static rioja.site.Samples.WIDE;
import static rioja.site.Samples.assertRefused;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.faults;
import static rioja.site.Samples.read;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.site.SiteReader;

/** Runs with a board's heap, so a file that is spelt out before it is refused ends the JVM. */
class LimitsTest {
  @Test
  void aFileMayFillTheSizeLimitButNotPassIt() {
    int room = SiteReader.MAX_BYTES - WIDE.length();
    String full = WIDE + ("#".repeat(999) + "\n").repeat(room / 1000) + "#".repeat(room % 1000);

    assertThat(read(full)).isEqualTo(read(WIDE));
    assertRefused(full + "\n", 1, "larger than the limit of 4 MiB");
    assertRefused(edit(full, "Spare", "Späre"), 1, "larger than the limit of 4 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "{a: ", "- "})
  void deepNestingIsRefused(String opening) {
    assertRefused("links:\n  " + opening.repeat(500_000), 2, "limit of 16 levels");
    assertRefused("tables:\n  " + opening.repeat(500_000), 2, "limit of 16 levels");
  }

  @ParameterizedTest
  @ValueSource(strings = {"format: %s", "format: '%s'", "# %s", "%s: 1", "format: &%s 1"})
  void aHugeWordIsRefused(String line) {
    assertRefused("\n" + line.formatted("x".repeat(4_000_000)), 2, "limit of 4096 characters");
  }

  @Test
  void aFloodOfValuesIsRefused() {
    assertRefused("links: [" + "a,".repeat(2_000_000) + "]", 1, "limit of 200000 values");
  }

  @Test
  void aliasesCountAsWhatTheyStandFor() {
    String doubling = lines(60, i -> "a%d: &a%1$d [*a%d, *a%2$d]".formatted(i + 1, i));

    assertRefused("a0: &a0 x\n" + doubling, 17, "limit of 200000 values");
  }

  @Test
  void anAliasCannotHoldItself() {
    assertRefused("links: &loop [*loop]", 1, "no anchor 'loop' is complete");
  }

  @Test
  void aLongRunIsRefused() {
    assertRefused(edit(WIDE, "fpga:", "fpga0..256:"), 32, "longer than the limit of 256");
  }

  @Test
  void manyRunsAreRefusedWhileTheyAreSpeltOut() {
    String runs = lines(30_000, i -> "      e" + i + "-0..255: 0");

    assertRefused(edit(NARROW, "      ep0..1: 4\n", runs), 401, "limit of 100000 parts");
  }

  @Test
  void copiesOfBoardsAndTemplatesCountToo() {
    String text =
        """
        format: 1
        idSize: 16
        boards: {big: {endpoints: {ep0..255: 0}}}
        templates: {huge: {slots: {s0..255: {board: big, base: 0, step: 0}}}}
        chassis: {c1..254: {template: huge, number: 1}}
        """;

    assertRefused(text, 5, "limit of 100000 parts");
  }

  @Test
  void unmanagedIdsCountToo() {
    assertRefused(edit(WIDE, "0xE000..0xE001", "0x0400..0xFEFF"), 47, "limit of 100000 parts");
  }

  @Test
  void aChassisHasNoMoreSwitchesThanTagsCanTellApart() {
    String wrong = edit(NARROW, "sw0: {", "sw0..128: {");

    assertRefused(wrong, 5, "it has 129 switches, but a chassis holds at most 128");
  }

  @Test
  void aLabelIsMeasuredInCharacters() {
    String longest = "𠮷".repeat(Values.LONGEST_LABEL);

    assertThat(Samples.device(read(edit(WIDE, "Spare", longest)), "c0/ctl1").label())
        .isEqualTo(longest);
    assertRefused(edit(WIDE, "Spare", longest + "x"), 30, "limit of 200 characters");
  }

  @Test
  void onlyTheFirstFaultsAreListed() {
    assertThat(faults(WIDE + lines(50_000, i -> "key" + i + ": 1"))).hasSize(Faults.MOST);
  }

  @Test
  void readingStopsWhenOneFaultKeepsRepeating() {
    String repeats = "links: [" + "[sw0:0], ".repeat(50_000) + "[sw0:0, ep0, fast]]";
    String text = edit(WIDE, "  solo:\n", "  solo:\n    " + repeats + "\n");

    assertThat(faults(text)).hasSize(1);
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }
}
