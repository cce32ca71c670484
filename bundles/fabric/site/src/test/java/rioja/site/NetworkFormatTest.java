package rioja.site;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.site.Samples.FILE;
import static rioja.site.Samples.assertRefused;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.read;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;

class NetworkFormatTest {
  private static final String TEXT = Samples.named("networks.yaml");
  private static final String BARE = TEXT.substring(0, TEXT.indexOf("networks:"));
  private static final List<NetworkSpec> DECLARED =
      List.of(
          spec("video", 2_500_000_000L, 80, true, "c0/s0/ep0", "c0/s1/ep0", "c1/s2/ep0"),
          spec("control", 10_000_000, 50, false, "c1/s0/ep0", "c1/s1/ep0", "c1/s2/ep0"));

  @Test
  void membersAreNamesRunsIdsOrWholeChassis() {
    assertThat(read(TEXT).networks()).isEqualTo(DECLARED);
    assertThat(read(BARE + "networks:\n").networks()).isEmpty();
  }

  @Test
  void theSectionChangesNothingElseInTheSite() {
    assertThat(read(TEXT))
        .usingRecursiveComparison()
        .ignoringFields("networks")
        .isEqualTo(read(BARE));
  }

  @ParameterizedTest(name = "{3}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0x0220 | c1/s7/ep0 | 19 | network video: the site has no endpoint 'c1/s7/ep0'
          0x0220 | c1/ctl0 | 19 | c1/ctl0 is a controller
          0x0220 | 0544 | 19 | a leading 0 as octal
          members: c1 | members: c9 | 23 | network control: the site has no endpoint 'c9'
          members: c1 | members: [c1/s0, 0x210] | 23 | 2 to 256 different members, not 1
          members: c1 | members: [] | 23 | 2 to 256 different members, not 0
          members: c1 | member: c1 | 23 | did you mean 'members'?
          2.5 Gbit/s | 2500 | 20 | '2500' has no unit
          2.5 Gbit/s | 2,5 Gbit/s | 20 | has a comma
          2.5 Gbit/s | 2GB | 20 | is ambiguous
          `, bandwidth: 10Mbps` | `` | 23 | network control needs 'bandwidth'
          priority: 80 | priority: 101 | 21 | between 0 and 100
          isolated: true | isolated: yes | 22 | expected true or false
          control: { | video: { | 23 | video
          control: { | a/b: { | 23 | is not a name
          """)
  void aMistakeIsOneFaultWithLineAndCause(String from, String to, int line, String cause) {
    assertRefused(edit(TEXT, from, to), line, cause);
    assertThat(Samples.faults(edit(TEXT, from, to))).hasSize(1);
  }

  @Test
  void thereAreOnlySoManyNetworks() {
    String most =
        IntStream.range(0, NetworkSpec.MOST_NETWORKS)
            .mapToObj("  n%d: {members: [c0, 0x210], bandwidth: 1Mbps}\n"::formatted)
            .collect(joining("", BARE + "networks:\n", ""));

    assertThat(read(most).networks()).hasSize(NetworkSpec.MOST_NETWORKS);
    assertRefused(most + "  more: {members: c0, bandwidth: 1Mbps}", 4112, "at most 4096 networks");
  }

  @Test
  void aNeutralFabricMayDeclareNetworks() {
    String section = "{\"networks\": {\"n\": {\"members\": \"c0\", \"bandwidth\": \"1Gbps\"}},";
    Site site = read(section + Samples.NEUTRAL.strip().substring(1));

    assertThat(site.networks().get(0).chassis()).map(ChassisName::text).containsExactly("c0");
  }

  @Test
  void editsAndDealingKeepTheSection() {
    NewChassis c3 = new NewChassis(new ChassisName("c3"), "box", null, null, List.of(), null);
    for (String edited :
        List.of(
            new SiteEditor(FILE, TEXT).add(c3).text(),
            new SiteEditor(FILE, TEXT).remove(new ChassisName("c2")),
            RegionDealer.deal(FILE, TEXT, 3))) {
      assertThat(edited).isNotEqualTo(TEXT).contains(TEXT.substring(BARE.length()));
      assertThat(read(edited).networks()).isEqualTo(DECLARED);
    }
  }

  @Test
  void aChassisWithAMemberCannotBeRemoved() {
    assertThatThrownBy(() -> new SiteEditor(FILE, TEXT).remove(new ChassisName("c1")))
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith(
            "c1 has members of networks that the site declares (video, control)");
  }

  private static NetworkSpec spec(
      String name, long bits, int priority, boolean isolated, String... members) {
    return new NetworkSpec(
        new NetworkName(name),
        Stream.of(members).map(DeviceName::new).toList(),
        new Bandwidth(bits),
        priority,
        isolated);
  }
}
