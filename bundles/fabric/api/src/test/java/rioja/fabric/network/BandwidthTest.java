package rioja.fabric.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.LinkMode;

class BandwidthTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2Gbps",
        "2 Gbit/s",
        "2000Mbps",
        "2gbps",
        "2 Gb/s",
        " 2.0\u00A0Gbps ",
        "0.002Tbps",
        "2000000 kbit/s",
        "2000000000bps"
      })
  void everySpellingMeansTheSame(String text) {
    assertThat(Bandwidth.parse(text).bitsPerSecond()).isEqualTo(2_000_000_000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | has no unit
          2G | is ambiguous
          2GB | is ambiguous
          2GBps | is ambiguous
          2GB/s | is ambiguous
          2Gb | is ambiguous
          2Gibps | is ambiguous
          2,5Gbps | has a comma
          2,000Mbps | has a comma
          5Gbaud | counts symbols
          2 knots | has an unknown unit
          -2Gbps | is not a number and a unit
          '' | is not a number and a unit
          0Gbps | is not between 1bps and 1Tbps
          999999999999999Tbps | is not between 1bps and 1Tbps
          1.5bps | is not a whole number
          """)
  void aRefusalGivesTheFlawAndAnExample(String text, String flaw) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Bandwidth.parse(text))
        .withMessageContainingAll("'" + text + "' " + flaw, "write it as 2Gbps");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1bps",
    "999, 999bps",
    "1000, 1kbps",
    "2500000000, 2.5Gbps",
    "1000000001, 1.000000001Gbps",
    "1000000000000, 1Tbps"
  })
  void whatIsPrintedReadsBackExactly(long bits, String text) {
    assertThat(new Bandwidth(bits)).hasToString(text).isEqualTo(Bandwidth.parse(text));
  }

  @ParameterizedTest
  @CsvSource({"1, 1.25, 1Gbps", "2, 5, 8Gbps", "4, 6.25, 20Gbps", "4, 10.3125, 39.403Gbps"})
  void aLinkCarriesItsRateLessItsLineCode(int lanes, double gbaud, String carried) {
    assertThat(Bandwidth.of(new LinkMode(lanes, gbaud))).hasToString(carried);
  }
}
