package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Discovery;
import rioja.fabric.registers.Csr;
import rioja.lab.twin.InProcessMport;
import rioja.nms.discover.Badge;
import rioja.nms.discover.Expedition;
import rioja.site.CapturedSite;
import rioja.twin.PortState;

/** The survey of a chassis with no template, and the site file that is made of it. */
class CaptureTest extends Scenario {
  private static final Runnable UNHINDERED = () -> {};

  private short nonce;

  static Stream<String> hardware() {
    return Stream.concat(
        Stream.of("small", "dual-star", "mixed").map(Sites::example),
        LongStream.range(0, 12).mapToObj(seed -> RandomSite.of(new SplittableRandom(seed))));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("hardware")
  void whatIsCapturedBringsTheChassisUp(String hardware) {
    boot(hardware);
    List<String> answering =
        twin.endpoints().stream().filter(name -> !name.equals("c0/fpga")).toList();

    Discovery found = survey("c0/ctl1");

    assertThat(found.switches()).hasSameSizeAs(twin.switches());
    assertThat(found.controllers())
        .extracting(DeviceName::text)
        .containsExactly("c0/ctl0", "c0/ctl1");
    assertThat(found.puzzles()).hasSize(twin.endpoints().size() - answering.size());
    assertLeftCold(answering);

    rig.apply(new CapturedSite(found, 7).text());
    rig.controllers().forEach(Controller::start);
    rig.await("one primary and its standby", rig::rolesAgreed);
    rig.settle();

    assertThat(answering)
        .allSatisfy(
            from ->
                assertThat(answering).allMatch(to -> from.equals(to) || twin.delivers(from, to)));
    assertThat(alarms())
        .hasSameSizeAs(found.puzzles())
        .allMatch(each -> each.startsWith("unexpected"));
  }

  @Test
  void aSecondSurveyFindsTheSameThoughTheControllerHasRebooted() {
    boot(Sites.TRIANGLE);
    Discovery first = survey("c0/ctl0");
    survey("c0/ctl1");

    twin.reset("c0/ctl0");

    assertThat(survey("c0/ctl0")).isEqualTo(first);
  }

  @Test
  void theOtherControllerCannotSurveyMeanwhile() {
    boot(Sites.TRIANGLE);
    Discovery undisturbed = survey("c0/ctl0");
    AtomicInteger transactions = new AtomicInteger();
    AtomicInteger refusals = new AtomicInteger();

    Discovery found =
        survey(
            "c0/ctl0",
            () -> {
              if (twin.chip("c0/sw1").lock() != Csr.LOCK_FREE
                  && transactions.incrementAndGet() % 20 == 0) {
                assertThatThrownBy(() -> survey("c0/ctl1")).hasMessageContaining("another host");
                refusals.incrementAndGet();
              }
            });

    assertThat(refusals).hasPositiveValue();
    assertThat(found).isEqualTo(undisturbed);
  }

  @Test
  void aChassisInServiceIsRefusedWithNothingWritten() {
    bringUp(Sites.TRIANGLE);
    String spare = standby().name().text();
    standby().kill();
    twin.onWrite(write -> assertThat(write.sender()).isNotEqualTo(spare));

    assertThatThrownBy(() -> survey(spare)).hasMessageContaining("has been put in service");
  }

  @Test
  void aFibreToAnotherBlankChassisMustBeNamed() {
    boot(RegionSites.pair(16));

    assertThatThrownBy(() -> survey("c0/ctl0")).hasMessageContaining("--bridge");
    assertThatThrownBy(() -> survey("c0/ctl0", UNHINDERED, "c0/sw0:6", "c0/sw4:6", "c0/sw9:1"))
        .hasMessageContaining("c0/sw9:1 is no port");
    Discovery found = survey("c0/ctl0", UNHINDERED, "c0/sw0:6", "c0/sw4:6");

    assertThat(found.switches()).hasSize(twin.switches().size() / 2);
    rig.apply(new CapturedSite(found, 1).text());
    assertThat(rig.site().chassis().get(0).bridges())
        .containsExactlyInAnyOrderElementsOf(found.bridges());
  }

  @Test
  void aFibreToAChassisInServiceIsFoundToBeABridge() {
    boot(RegionSites.pair(16));
    rig.crew("c1").controllers().forEach(Controller::start);
    rig.run(5000);
    twin.onWrite(write -> assertThat(write.device()).startsWith("c0/"));

    assertThat(survey("c0/ctl0").bridges()).hasSize(2);
  }

  private void boot(String hardware) {
    build(hardware);
    twin.controllers()
        .forEach(name -> new Badge(new DeviceName(name)).show(new InProcessMport(twin, name)));
  }

  private Discovery survey(String controller) {
    return survey(controller, UNHINDERED);
  }

  private Discovery survey(String controller, Runnable meanwhile, String... bridges) {
    Set<PortRef> ports = Stream.of(bridges).map(PortRef::parse).collect(Collectors.toSet());
    return new Expedition(
            new DeviceName(controller),
            new InProcessMport(twin, controller),
            rig.drivers(),
            ports,
            meanwhile,
            ++nonce)
        .run();
  }

  private void assertLeftCold(List<String> endpoints) {
    for (String name : endpoints) {
      assertThat(twin.endpoint(name).assignedId()).isEmpty();
      assertThat(twin.port(name + ":0").gate()).isNotEqualTo(PortState.Gate.OPEN);
      assertThat(twin.port(twin.peer(name + ":0").orElseThrow().toString()).gate())
          .isNotEqualTo(PortState.Gate.OPEN);
    }
    assertThat(twin.switches())
        .map(twin::chip)
        .allMatch(chip -> chip.tag() == 0 && chip.lock() == Csr.LOCK_FREE);
  }
}
