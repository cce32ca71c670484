package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.InvalidSiteException;

class RrmapImportTest {
  private final String sample = Samples.named("fmd.conf");

  @Test
  void namesIdsModesAndCablingAreKept() {
    Chassis chassis = chassis(convert(sample, null));

    assertThat(chassis.controllers())
        .extracting(each -> "" + each.name())
        .containsExactly("box/host");
    assertThat(chassis.wiring().endpoints())
        .extracting(each -> each.name() + " " + each.id())
        .containsExactly("box/host 0x10", "box/dsp 0x1A", "box/null 0x03");
    assertThat(chassis.wiring().switches())
        .extracting(each -> each.name() + " " + each.chip().name() + " " + each.ports())
        .containsExactly("box/left CPS-1432 [0, 1, 10]", "box/right RXS1632 [2, 4]");
    assertThat(chassis.wiring().links())
        .extracting(link -> link.a() + " " + link.b() + " " + link.mode())
        .containsExactly(
            "box/left:0 box/host:0 4x 5 Gbaud",
            "box/dsp:0 box/left:1 2x 5 Gbaud",
            "box/left:10 box/right:2 4x 3.125 Gbaud",
            "box/right:4 box/null:0 1x 10.3125 Gbaud");
  }

  @Test
  void whatIsLeftOutOrDecidedIsSaidWithItsLineAndKeptInTheFile() {
    RrmapImport.Imported imported = convert(sample.replace("CPS1432", "TSI578"), null);

    assertThat(imported.notes())
        .extracting(note -> note.line() + ": " + note.text())
        .anyMatch(note -> note.startsWith("11: left is taken for a standard switch"))
        .anyMatch(note -> note.startsWith("15: left out: hand-written routes"))
        .anyMatch(note -> note.startsWith("19: left out: multicast"))
        .anyMatch(note -> note.startsWith("28: dsp:0 is set to 2x 6.25 Gbaud and left:1 to 4x 5"))
        .allMatch(imported.site()::contains);
    assertThat(chassis(imported).wiring().switches().get(0).chip().standard()).isTrue();
  }

  @Test
  void sixteenBitIdsGiveTheChassisItsNumber() {
    Chassis chassis = chassis(convert(sample, IdSize.BITS_16));

    assertThat(chassis.number()).isEqualTo(3);
    assertThat(chassis.ids()).extracting(DeviceId::value).containsExactly(0x303, 0x310, 0x31A);
    assertThatThrownBy(() -> convert(sample.replace("0x31A", "0x41A"), IdSize.BITS_16))
        .hasMessageStartingWith("fmd.conf:7: dsp cannot keep the 16-bit ID 0x041A")
        .hasMessageEndingWith("--id-size 8 keeps the dev08 IDs");
  }

  @Test
  void aFileAsWindowsSavesItGivesTheSameSite() {
    String saved =
        "\uFEFF"
            + sample
                .replace("// Two", "# Two")
                .replace("\n", " \r\n")
                .replace(" PORT ", "\tport\u00A0");

    assertThat(convert(saved, null)).isEqualTo(convert(sample, null));
  }

  @Test
  void everyPlaceholderIsListed() {
    String template =
        sample.replace("mem34", "MEMSZ").replace("INFO dev08 10", "INFO dev08 MAST_DID");

    assertThatThrownBy(() -> convert(template, null))
        .hasMessageContainingAll(
            "fmd.conf:3: 'MEMSZ' is a placeholder",
            "mem66",
            "fmd.conf:4: 'MAST_DID' is a placeholder");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          PORT 10 4x      | PORT 8 4x       | 14: a CPS-1432 has no port 8
          PORT 10 4x      | PORT 1 4x       | 14: port 1 is listed twice
          left.10 right.2 | left.11 right.2 | 29: the fabric: port left:11 is not among
          left.10 right.2 | left.0 right.2  | 29: the fabric: port left:0 is used twice
          left.10 right.2 | left.10 rihgt.2 | 29: the fabric: unknown
          left.10 right.2 | left right.2    | 29: expected a port such as node1.0
          right.4 null.0  | right.4 null.1  | 30: the fabric:
          CONNECT dsp.0   | // dsp.0        | 7: the fabric: the endpoint dsp has no link
          dev08 3 2       | dev08 1A 2      | 9: the fabric: duplicate ID 0x1A
          dev08 3 2       | dev08 FE 2      | 9: box/null would get ID 0xFE, which is reserved
          dev08 3 2       | dev08 103 2     | 9: expected an ID, in hexadecimal up to FF
          dev08 3 2       | ""              | 9: null has no ID of 8 bits
          INFO dev08 10   | INFO dev08 11   | 4: no ENDPOINT has the master's ID 0x11
          INFO dev08 10   | INFO dev32 10   | 4: Rioja's IDs have 8 or 16 bits
          ENDPOINT null   | ENDPOINT dsp    | 9: the name 'dsp' is used twice
          ENDPOINT null   | ENDPOINT a:b    | 9: 'a:b' is not a name
          6p25            | 6.25            | 7: unknown rate '6.25'; did you mean '6p25'?
          CONNECT left.0  | CONECT left.0   | 27: unknown statement 'CONECT'
          ENDPOINT host   | AUTO EOF        | 6: AUTO leaves it to RRMAP
          SWITCH CPS1432  | EOF             | 3: the file has no SWITCH
          """)
  void aWrongFileIsRefusedWithItsLineAndCause(String right, String wrong, String fault) {
    assertThatThrownBy(() -> convert(sample.replace(right, wrong), null))
        .isInstanceOf(InvalidSiteException.class)
        .hasMessageContaining("fmd.conf:" + fault);
  }

  @Test
  void aFileThatIsCutShortAnywhereIsRefused() {
    for (int length = 0; length <= sample.indexOf("null.0") + "null.".length(); length++) {
      String start = sample.substring(0, length);
      assertThatThrownBy(() -> convert(start, null)).isInstanceOf(InvalidSiteException.class);
    }
  }

  private static RrmapImport.Imported convert(String text, IdSize size) {
    return RrmapImport.convert("fmd.conf", text, new ChassisName("box"), size);
  }

  private static Chassis chassis(RrmapImport.Imported imported) {
    return Samples.read(imported.site()).chassis().get(0);
  }
}
