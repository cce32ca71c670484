package rioja.site;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.NEUTRAL;
import static rioja.site.Samples.edit;
import static rioja.site.Samples.ids;
import static rioja.site.Samples.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.IdSize;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Site;

class NeutralFormatTest {
  private final Site site = read(NEUTRAL);
  private final Chassis first = site.chassis().get(0);

  @Test
  void idsFollowFromNames() {
    assertThat(site.idSize()).isEqualTo(IdSize.BITS_16);
    assertThat(ids(first))
        .containsOnly(
            entry("c0/ctl0", 0x0100),
            entry("c0/ctl1", 0x0101),
            entry("c0/ep1", 0x0103),
            entry("c0/s2/ep3", 0x0123),
            entry("c0/s2/adc", 0x01FD),
            entry("c0/s10/dac", 0x01FC));
    assertThat(ids(site.chassis().get(1))).containsOnly(entry("c4/ctl0", 0x0500));
  }

  @Test
  void switchesAreCpsChipsWithTheStatedPortsInUse() {
    Device.Switch onBoard = (Device.Switch) Samples.device(site, "c0/s2/sw");

    assertThat(onBoard.chip().name()).isEqualTo("CPS-1848");
    assertThat(onBoard.ports()).containsExactly(0, 1, 2, 3);
    assertThat(links(site)).map(Link::mode).containsOnly(new LinkMode(2, 5));
  }

  @Test
  void namesMakeSlotsControllersAndBridges() {
    assertThat(first.slots()).map(slot -> slot.name().text()).containsExactly("c0/s2", "c0/s10");
    assertThat(first.controllers())
        .map(each -> each.name().text())
        .containsExactly("c0/ctl0", "c0/ctl1");
    assertThat(first.bridges()).containsExactly(PortRef.parse("c0/s2/sw:2"));
  }

  @Test
  void aDumpReadsAsItsFabricHoweverLargeItsTables() {
    String tables =
        "\"tables\": {\"c0/sw0\": [" + "1,".repeat(Document.MOST_VALUES) + "1]}, \"links\"";
    String dump = edit(edit(NEUTRAL, "\"links\"", tables), "\"c0/ep1\"}", "\"c0/ep1\", \"id\": 9}");

    assertThat(read(dump)).isEqualTo(site);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8, 254})
  void aRingOfDualStarsKeepsEveryLinkAndGetsDistinctIds(int count) {
    Fabric fabric = Fabric.ring(count);

    Site ring = read(fabric.json());

    assertThat(ring.chassis()).hasSize(count).allMatch(chassis -> chassis.slots().size() == 12);
    assertThat(ring.chassis().stream().flatMap(c -> c.ids().stream()).distinct().count())
        .isEqualTo(50L * count);
    assertThat(
            links(ring)
                .map(link -> Fabric.link(link.a().toString(), link.b().toString()))
                .sorted()
                .toList())
        .isEqualTo(fabric.links().stream().sorted().toList());
  }

  @Test
  void theOrderOfTheListsChangesNeitherIdsNorSwitchPositions() {
    Fabric fabric = Fabric.ring(1);
    fabric.endpoint("c0/s3/adc", "c0/s3/sw:6");
    fabric.endpoint("c0/s4/adc", "c0/s4/sw:6");
    Chassis ordered = read(fabric.json()).chassis().get(0);
    Random random = new Random(7);
    Stream.of(fabric.switches(), fabric.endpoints(), fabric.links())
        .forEach(list -> Collections.shuffle(list, random));

    Chassis shuffled = read(fabric.json()).chassis().get(0);

    assertThat(ids(shuffled)).isEqualTo(ids(ordered));
    assertThat(shuffled.switchPositions()).isEqualTo(ordered.switchPositions());
  }

  @Test
  void aChassisHolds253EndpointsBesidesItsControllers() {
    Fabric fabric = Fabric.ring(1);
    for (int i = 0; i < 253 - 48; i++) {
      int slot = i / 17;
      if (i % 17 == 0) {
        fabric.addSwitch("c0/x" + slot, 18);
        fabric
            .links()
            .add(Fabric.link("c0/x" + slot + ":17", "c0/s" + slot / 2 + "/sw:" + (6 + slot % 2)));
      }
      fabric.endpoint("c0/adc" + i, "c0/x" + slot + ":" + i % 17);
    }
    assertThat(read(fabric.json()).chassis().get(0).ids()).hasSize(255);

    fabric.endpoint("c0/surplus", "c0/s11/sw:7");
    Samples.assertRefused(fabric.json(), 1, "chassis c0 has no ID left");
  }

  private static Stream<Link> links(Site site) {
    return Stream.concat(
        site.chassis().stream().flatMap(c -> c.wiring().links().stream()), site.fibres().stream());
  }

  /** The items of a neutral fabric's three lists, as JSON. */
  private record Fabric(List<String> switches, List<String> endpoints, List<String> links) {
    static Fabric ring(int count) {
      Fabric fabric = new Fabric(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      for (int c = 0; c < count; c++) {
        fabric.dualStar("c" + c);
        for (int plane = 0; plane < 2 && count > 1; plane++) {
          String next = "c" + (c + 1) % count;
          fabric.links.add(link("c" + c + "/sw" + plane + ":15", next + "/sw" + plane + ":16"));
        }
      }
      return fabric;
    }

    private void dualStar(String chassis) {
      for (int plane = 0; plane < 2; plane++) {
        addSwitch(chassis + "/sw" + plane, 18);
        endpoint(chassis + "/ctl" + plane, chassis + "/sw" + plane + ":14");
        links.add(link(chassis + "/sw0:" + (12 + plane), chassis + "/sw1:" + (12 + plane)));
      }
      for (int s = 0; s < 12; s++) {
        String slot = chassis + "/s" + s;
        addSwitch(slot + "/sw", 8);
        links.add(link(chassis + "/sw0:" + s, slot + "/sw:4"));
        links.add(link(chassis + "/sw1:" + s, slot + "/sw:5"));
        for (int e = 0; e < 4; e++) {
          endpoint(slot + "/ep" + e, slot + "/sw:" + e);
        }
      }
    }

    void addSwitch(String name, int ports) {
      switches.add("{\"name\": \"" + name + "\", \"ports\": " + ports + "}");
    }

    void endpoint(String name, String port) {
      endpoints.add("{\"name\": \"" + name + "\"}");
      links.add(link(port, name + ":0"));
    }

    static String link(String a, String b) {
      return "[\"" + a + "\", \"" + b + "\"]";
    }

    String json() {
      return "{\"switches\": %s, \"endpoints\": %s, \"links\": %s}"
          .formatted(switches, endpoints, links);
    }
  }
}
