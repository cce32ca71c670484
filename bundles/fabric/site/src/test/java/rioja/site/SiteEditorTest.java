package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.site.Samples.FILE;
import static rioja.site.Samples.NARROW;
import static rioja.site.Samples.WIDE;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.read;

import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.platform.RefusedException;

/** What a new chassis gets, and which edits are refused. */
class SiteEditorTest {
  private static final String ROOMY = edit(WIDE, "tableLimit: 0x3FF", "tableLimit: 0xFFF");

  @Test
  void aChassisGetsTheLowestFreeNumberInWriting() {
    SiteEditor.Addition added =
        add(edit(ROOMY, "number: 1", "number: 4"), "c3", "rack", null, null);

    assertThat(added.number()).isEqualTo(1);
    assertThat(added.ids()).isEqualTo("0x0100..0x01FF");
    assertThat(added.text()).contains("  c3: {template: rack, number: 1}\n");
  }

  @Test
  void aHighByteWithAnUnmanagedIdIsNotFree() {
    assertThat(add(edit(ROOMY, "0x03F0", "0x04F0"), "c3", "rack", null, null).number())
        .isEqualTo(5);
  }

  @Test
  void aRangeIsTheLowestGapThatHoldsTheTemplate() {
    String tight = edit(NARROW, "0x40..0x4F", "0x15..0x1F");

    assertThat(add(NARROW, "c2", "box", null, null).text())
        .contains("  c2: {template: box, number: 3, ids: 0x10..0x15}\n");
    assertThat(add(tight, "c2", "box", null, null).ids()).isEqualTo("0x20..0x25");
    assertThat(add(edit(tight, "[0xE0]", "[0x22]"), "c2", "box", null, null).ids())
        .isEqualTo("0x23..0x28");
  }

  @Test
  void aGivenNumberAndRangeAreKept() {
    assertThat(add(NARROW, "c2", "box", "0x10", "128..191").text())
        .contains("  c2: {template: box, number: 16, ids: 0x80..0xBF}\n");
  }

  @Test
  void anExhaustedSpaceOfIdsIsRefusedWithTheNumbers() {
    String full = edit(NARROW, "0x40..0x4F, unmanaged: [0xE0]", "0x13..0xF8");

    assertRefused(
        () -> add(full, "c2", "box", null, null),
        "template box needs 6 IDs in a row, 8 are free, and the largest gap holds 5 (0xF9..0xFD)");
  }

  @Test
  void anExhaustedSpaceOfNumbersIsRefusedWithTheNumbers() {
    String full =
        NARROW.substring(0, NARROW.indexOf("chassis:")).replace("idSize: 8", "idSize: 16")
            + "chassis: {c1..253: {template: box, number: 1}, x: {template: box, number: 254}}";

    assertRefused(() -> add(full, "c0", "box", null, null), "0 of 254 are free: 254 belong to");
  }

  @ParameterizedTest(name = "{6}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          wide.yaml | c1 | rack | | | | the site already has a chassis c1
          wide.yaml | c3 | rakc | | | | unknown template 'rakc'; did you mean 'rack'?
          wide.yaml | c3 | rack | 2 | | | chassis c3 has number 2, and so has chassis c1 (line 47)
          wide.yaml | c3 | rack | 255 | | | a chassis number must lie between 1 and 254
          wide.yaml | c3 | rack | 010 | | | '010' is ambiguous
          wide.yaml | c3 | rack | | 0..63 | | a range is only for 8-bit IDs
          wide.yaml | c3 | rack | | | c0/sw0:15,c3/sw0:15 | port sw0:15 is used twice, also at line 50
          wide.yaml | c3 | rack | | | c0/sw0:16,c1/sw0:16 | neither c0/sw0:16 nor c1/sw0:16 is a port of it
          wide.yaml | c3 | rack | | | c9/sw0:16,c3/sw0:16 | unknown chassis 'c9'
          wide.yaml | c3 | rack | | | c0/sw0:16,c3/sw2:3 | sw2 is a standard switch
          narrow.yaml | c2 | box | | 0x48..0x57 | | overlap the IDs 0x40..0x4F of chassis c1
          narrow.yaml | c2 | box | | 0x20..0x22 | | template box needs 6 IDs, but 0x20..0x22 holds 3
          narrow.yaml | c2 | box | | 0x20-0x2F | | write a range as first..last
          neutral.json | c2 | c0 | | | | is a neutral fabric, which has no templates; save it with
          """)
  void aWrongAdditionIsRefusedWithItsCause(
      String sample,
      String name,
      String template,
      String number,
      String ids,
      String fibre,
      String cause) {
    String[] fibres = Stream.ofNullable(fibre).toArray(String[]::new);

    assertRefused(() -> add(Samples.named(sample), name, template, number, ids, fibres), cause);
  }

  @Test
  void aChassisJoinsTheNamedRegionOrElseThatOfItsNeighbour() {
    ChassisName name = new ChassisName("c3");
    SiteEditor editor = new SiteEditor(FILE, ROOMY);

    assertThat(add(ROOMY, "c3", "rack", null, null).text())
        .contains("east: {chassis: [c0..1, c3]}");
    assertThat(add(ROOMY, "c3", "rack", null, null, "c3/sw0:15,c2/sw0:15").text())
        .contains("west: {chassis: [c2, c3]}");
    assertThat(editor.add(new NewChassis(name, "rack", null, null, List.of(), "west")).text())
        .contains("west: {chassis: [c2, c3]}");
    assertRefused(
        () -> editor.add(new NewChassis(name, "rack", null, null, List.of(), "wset")),
        "unknown region 'wset'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "007", "1e3", "no", "True", "0x10", "2024-01-02"})
  void aNameThatLooksLikeAnotherTypeStaysText(String name) {
    String text = add(NARROW, name, "box", null, null).text();

    assertThat(text).contains("  \"" + name + "\": {template: box");
    assertThat(read(text).find(new ChassisName(name))).isPresent();
    assertThat(remove(text, name)).isEqualTo(NARROW);
  }

  @Test
  void aRemovalNeedsAChassisThatIsNotTheLastOfItsRegion() {
    assertRefused(() -> remove(WIDE, "c7"), "unknown chassis 'c7'");
    assertRefused(() -> remove(WIDE, "c2"), "c2 is the last chassis of region west");
  }

  @Test
  void aFormThatCannotBeEditedIsLeftToTheUser() {
    String merged =
        edit(
            NARROW, "  c1: {template: box, number: 2,", "  <<:\n   c1: {template: box, number: 2,");

    assertRefused(
        () -> remove(merged, "c1"),
        "cannot be edited safely: at line 16, 'c1' is merged in from elsewhere; save it with");
    assertRefused(() -> add(merged, "c2", "box", null, null), "something else would change too");
  }

  static SiteEditor.Addition add(
      String text, String name, String template, String number, String ids, String... fibres) {
    List<NewChassis.Fibre> links =
        Stream.of(fibres)
            .map(fibre -> fibre.split(","))
            .map(ends -> new NewChassis.Fibre(PortRef.parse(ends[0]), PortRef.parse(ends[1])))
            .toList();
    return new SiteEditor(FILE, text)
        .add(new NewChassis(new ChassisName(name), template, number, ids, links, null));
  }

  static String remove(String text, String name) {
    return new SiteEditor(FILE, text).remove(new ChassisName(name));
  }

  private static void assertRefused(ThrowingCallable edit, String cause) {
    assertThatThrownBy(edit).isInstanceOf(RefusedException.class).hasMessageContaining(cause);
  }
}
