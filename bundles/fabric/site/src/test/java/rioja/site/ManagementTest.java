package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.platform.BoardName;

class ManagementTest {
  private static final String EXAMPLE = Samples.text(Samples.EXAMPLES.resolve("two-boards.yaml"));
  private static final BoardName CTL0 = new BoardName("c0/ctl0");

  private static SiteFiles.Flashable read(String text) {
    return new SiteFiles().readToFlash(Samples.FILE, text);
  }

  @Test
  void theSectionLeavesTheSiteAsItIs() {
    SiteFiles.Flashable file = read(EXAMPLE);

    assertThat(file.site())
        .contains(Samples.read(EXAMPLE.replaceAll("(?s)management:.*?\n\n", "")));
    assertThat(file.management().addressOf(CTL0)).isEqualTo(new Management.Fixed("10.0.0.11", 24));
    assertThat(file.management().addressOf(new BoardName("c1/ctl0")))
        .isEqualTo(new Management.Named("c1-ctl0"));
    assertThat(file.management().etcdOf("r0")).containsExactly(new Management.OnBoard(CTL0));
  }

  @Test
  void itNeedsNoTemplateAndEachRegionMayHaveItsEtcd() {
    SiteFiles.Flashable file =
        read("\uFEFFformat: 1\r\nmanagement:\r\n  etcd: {east: 'https://etcd0:2379'}\r\n");

    assertThat(file.site()).isEmpty();
    assertThat(file.management().etcdOf("east"))
        .containsExactly(new Management.Elsewhere(URI.create("https://etcd0:2379")));
    assertThat(file.management().etcdOf("west")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10.0.0.12/24    | 10.0.0.12                          | 11 | with its prefix
          10.0.0.12/24    | 10.0.0.256/24                      | 11 | with its prefix
          10.0.0.12/24    | 10.0.0.11/16                       | 11 | address of c0/ctl0 already
          c0/ctl1: 10     | c0 ctl1: 10                        | 11 | is no board
          [c0/ctl0]       | [c0/ctl2]                          | 12 | a board from 'addresses'
          [c0/ctl0]       | ["http://etcd0:2379"]              | 12 | https://etcd0:2379
          [c0/ctl0]       | [c0/ctl0, c0/ctl0]                 | 12 | listed twice
          [c0/ctl0]       | [c0/ctl0, "https://etcd0:2379"]    | 12 | all boards or all URLs
          etcd: [c0/ctl0] | interface: "eth0\\nDHCP=yes"       | 12 | an interface such as eth0
          etcd: [c0/ctl0] | gatway: 10.0.0.1                   | 12 | did you mean 'gateway'
          """)
  void aMistakeIsRefusedWithItsLine(String from, String to, int line, String cause) {
    String wrong = Samples.edit(EXAMPLE, from, to);

    Samples.assertRefused(wrong, line, cause);
    assertThatThrownBy(() -> read(wrong)).hasMessageContaining(cause);
  }
}
