package rioja.site;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.NARROW;
import static rioja.site.Samples.WIDE;
import static rioja.site.Samples.device;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.ids;
import static rioja.site.Samples.read;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.BoardType;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Chip;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.RoutingPolicy;
import rioja.fabric.site.Site;
import rioja.fabric.site.Wiring;

/** What the keys of a right file mean. */
class SiteFormatTest {
  private final Site site = read(WIDE);
  private final Chassis first = site.chassis().get(0);

  @Test
  void aWideIdIsTheChassisNumberThenTheSlotsBasePlusTheBoardsId() {
    assertThat(ids(site.chassis().get(1)))
        .containsOnly(
            entry("c1/ctl0", 0x0200),
            entry("c1/ctl1", 0x0201),
            entry("c1/fpga", 0x0208),
            entry("c1/s0/ep0", 0x0210),
            entry("c1/s0/ep1", 0x0211),
            entry("c1/s1/ep0", 0x0218),
            entry("c1/s1/ep1", 0x0219),
            entry("c1/s2/ep0", 0x0220),
            entry("c1/s2/ep1", 0x0221));
  }

  @Test
  void aNarrowIdCountsFromTheChassissShare() {
    Site narrow = read(NARROW);

    assertThat(narrow.idSize()).isEqualTo(IdSize.BITS_8);
    assertThat(ids(narrow.chassis().get(1)))
        .containsOnly(entry("c1/ctl0", 0x40), entry("c1/ep0", 0x44), entry("c1/ep1", 0x45));
  }

  @Test
  void endpointsHaveTheirKinds() {
    assertThat(first.controllers())
        .map(each -> each.name().text())
        .containsExactly("c0/ctl0", "c0/ctl1");
    assertThat(((Device.Endpoint) device(site, "c0/fpga")).kind()).isEqualTo(Device.Kind.FIXED);
    assertThat(((Device.Endpoint) device(site, "c0/s0/ep0")).kind()).isEqualTo(Device.Kind.PAYLOAD);
  }

  @Test
  void aLinkTakesTheNearestModeThatIsStated() {
    assertThat(linkAt("c0/sw0:14").mode()).isEqualTo(new LinkMode(2, 5));
    assertThat(linkAt("c0/s0/sw:0").mode()).isEqualTo(new LinkMode(1, 2.5));
    assertThat(linkAt("c0/sw0:10").mode()).isEqualTo(new LinkMode(4, 6.25));
    assertThat(linkAt("c0/sw1:0").mode()).isNull();
  }

  @Test
  void whatLiesBehindAConnectorDependsOnTheBoardFitted() {
    Wiring other = first.wiring(slot -> slot.boards().get(slot.boards().size() - 1));
    PortRef trace = PortRef.parse("c0/sw0:2");
    PortRef solo = PortRef.parse("c0/s2/ep0:0");

    assertThat(first.slots().get(2).boards()).map(BoardType::name).containsExactly("pair", "solo");
    assertThat(first.wiring().peerOf(trace)).contains(PortRef.parse("c0/s2/sw:2"));
    assertThat(other.peerOf(trace)).contains(solo);
    assertThat(other.device(solo.device()))
        .contains(
            new Device.Endpoint(
                solo.device(),
                "",
                new DeviceId(0x0120),
                Device.Kind.PAYLOAD,
                new Identity(0x80AB_0038)));
  }

  @Test
  void aStandardSwitchIsWhatTheFileSays() {
    assertThat(((Device.Switch) device(site, "c0/sw2")).chip())
        .isEqualTo(
            new Chip(
                Chip.STANDARD,
                new Identity(0x0578_000D),
                new TableShape.Flat(new DeviceId(0x3FF)),
                RegisterMap.USUAL_MAP_II));
  }

  @Test
  void aCountOfPortsSkipsTheNumbersThatAChipLacks() {
    Site gapped = read(edit(WIDE, "CPS-1616, ports: 0..3", "CPS-1432, ports: 10"));

    assertThat(((Device.Switch) device(gapped, "c0/s0/sw")).ports())
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 10, 11);
  }

  @Test
  void aRunKeepsItsLeadingZerosAndMayCountDown() {
    Site padded = read(NARROW.replace("ep0..1", "ep10..09"));

    assertThat(ids(padded.chassis().get(0))).contains(entry("c0/ep10", 4), entry("c0/ep09", 5));
  }

  @Test
  void theEndsOfFibresAreBridgesToo() {
    assertThat(site.fibres())
        .map(fibre -> fibre.a() + " " + fibre.b())
        .containsExactly("c0/sw0:15 c1/sw0:17", "c1/sw0:15 c2/sw0:17");
    assertThat(site.chassis().get(1).bridges())
        .map(PortRef::toString)
        .containsExactlyInAnyOrder("c1/sw0:15", "c1/sw0:16", "c1/sw0:17");
  }

  @Test
  void aChassisAddsItsUnmanagedIdsToItsTemplates() {
    assertThat(first.unmanaged()).map(DeviceId::value).containsOnly(0xE000, 0xE001);
    assertThat(site.chassis().get(2).unmanaged())
        .map(DeviceId::value)
        .containsOnly(0xE000, 0xE001, 0x03F0);
  }

  @Test
  void withoutRegionsAllChassisShareOne() {
    assertThat(site.regions())
        .map(r -> r.name() + r.chassis())
        .containsExactly("east[c0, c1]", "west[c2]");
    assertThat(read(NARROW).regions())
        .map(r -> r.name() + r.chassis())
        .containsExactly("r0[c0, c1]");
  }

  @Test
  void allPairsAreRoutedUnlessTheFileSaysOnDemand() {
    assertThat(site.policy()).isEqualTo(RoutingPolicy.ALL_PAIRS);
    assertThat(read(Samples.NEUTRAL).policy()).isEqualTo(RoutingPolicy.ALL_PAIRS);
    assertThat(read(WIDE + "routing: on-demand").policy()).isEqualTo(RoutingPolicy.ON_DEMAND);
  }

  @Test
  void theManualsExamplesAreRight() {
    List<String> files =
        Pattern.compile("(?s)```(?:yaml|json)\n(.*?)```")
            .matcher(Samples.text(Path.of("../../../docs/site-files.md")))
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(files).hasSize(3);
    assertThat(ids(read(files.get(0)).chassis().get(1))).contains(entry("c1/s1/ep1", 0x0219));
    assertThat(read(files.get(0) + files.get(1)).networks()).isNotEmpty();
    assertThat(ids(read(files.get(2)).chassis().get(0))).contains(entry("c0/s0/ep0", 0x0110));
  }

  private Link linkAt(String port) {
    return first.wiring().linkAt(PortRef.parse(port)).orElseThrow();
  }
}
