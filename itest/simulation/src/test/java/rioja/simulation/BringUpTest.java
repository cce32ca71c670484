package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.fabric.PortRef;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.site.Link;
import rioja.fabric.site.Slot;
import rioja.twin.End;
import rioja.twin.Twin;

class BringUpTest extends Scenario {
  static LongStream seeds() {
    return LongStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anySubsetOfAnyTemplateComesUpTheSameFromEitherController(long seed) {
    List<Map<String, Integer>> ids = new ArrayList<>();
    for (int starter = 0; starter < 2; starter++) {
      SplittableRandom random = new SplittableRandom(seed);
      build(RandomSite.of(random));
      for (Slot slot : rig.chassis().slots()) {
        twin.pull(slot.name().text());
        if (random.nextInt(3) > 0) {
          twin.insert(
              slot.name().text(), slot.boards().get(random.nextInt(slot.boards().size())).name());
        }
      }

      rig.controller(starter).start();
      converge();

      assertThat(view().nodes())
          .filteredOn(node -> node.state() == DeviceState.ONLINE)
          .extracting(node -> node.name().text())
          .containsAll(referee.connectedEndpoints());
      ids.add(
          referee.connectedEndpoints().stream()
              .filter(name -> !name.contains("ctl"))
              .collect(Collectors.toMap(name -> name, name -> twin.endpoint(name).id())));
    }
    assertThat(ids.get(0)).isNotEmpty().isEqualTo(ids.get(1));
  }

  @Test
  void theDualStarComesUpWithinItsBudgetAndPerfectlyBalanced() {
    build(Sites.example("dual-star"));
    rig.controllers().forEach(Controller::start);
    rig.await("the first round", () -> rig.primary().flatMap(Controller::view).isPresent());

    referee.requireConverged();
    assertThat(sinceMark().maintenance()).isLessThanOrEqualTo(4100);
    Map<End.Pin, Long> loads =
        referee.paths().values().stream()
            .flatMap(path -> path.subList(1, path.size() - 1).stream())
            .collect(Collectors.groupingBy(pin -> pin, Collectors.counting()));
    assertThat(Collections.max(loads.values())).isEqualTo(92);
  }

  @Test
  void anEndpointIsEnabledOnlyOnceAllItsRoutesAreIn() {
    build(Sites.example("mixed"));
    List<Long> routeChangesAtEnable = new ArrayList<>();
    twin.onWrite(
        write -> {
          if (twin.endpoints().contains(write.device())
              && twin.endpoint(write.device()).masterEnabled()) {
            routeChangesAtEnable.add(twin.stats().routeChanges());
          }
        });

    rig.startAll();

    assertThat(routeChangesAtEnable).isNotEmpty().containsOnly(twin.stats().routeChanges());
  }

  @Test
  void aFixedEndpointAndUnmanagedIdsAreNeverWritten() {
    build(Sites.example("mixed"));
    twin.setRoute("c0/sw0", Twin.ALL_PORTS, 0xE3, 2);
    twin.onWrite(write -> assertThat(write.device()).isNotEqualTo("c0/fpga"));

    rig.startAll();

    assertThat(twin.delivers("c0/s0/ep0", "c0/fpga")).isTrue();
    assertThat(twin.route("c0/sw0", 1, 0xE3)).isEqualTo(2);
    twin.cut("c0/sw2:2");
    converge();
    assertThat(node("c0/fpga")).isEqualTo(DeviceState.ABSENT);
  }

  @Test
  void aDeviceOfTheWrongKindIsReportedAndKeptOut() {
    build(Sites.ONE_SWITCH.replace("board: plain", "board: [switched, plain]"), Sites.ONE_SWITCH);

    rig.startAll();

    assertThat(port("c0/sw0:0").detail()).startsWith("expected c0/s0/ep0, found a switch");
    assertThat(node("c0/s0/ep0")).isEqualTo(DeviceState.KEPT_OUT);
    assertThat(twin.port("c0/sw0:0").carriesData()).isFalse();
  }

  @Test
  void aCableThatTheTemplateLacksIsReportedAndKeptOut() {
    bringUp(Sites.TRIANGLE);

    twin.recable("c0/sw0:6", "c0/sw2:7");
    converge();

    assertThat(alarms()).containsExactlyInAnyOrder("unexpected c0/sw0:6", "unexpected c0/sw2:7");
    assertThat(twin.port("c0/sw0:6").carriesData()).isFalse();
    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void swappedCablesOnALiveChassisAreNamedAndRenumberNobody() {
    bringUp(Sites.example("dual-star"));

    twin.recable("c0/sw0:0", "c0/s1/sw:4");
    twin.recable("c0/sw0:1", "c0/s0/sw:4");
    converge();

    assertThat(port("c0/sw0:1").detail()).isEqualTo("expected c0/s1/sw:4, found c0/s0/sw");
    assertThat(twin.port("c0/sw0:0").carriesData() || twin.port("c0/sw0:1").carriesData())
        .isFalse();
  }

  @Test
  void anyTwoCablesSwappedAndPutBackLeaveTheChassisWhole() {
    for (long seed = 0; seed < 80; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      bringUp(RandomSite.of(random));
      List<Link> cables = new ArrayList<>(rig.chassis().wiring().links());
      cables.removeIf(link -> link.toString().matches(".*(ctl|fpga).*") || onOneBoard(link));
      Link one = cables.remove(random.nextInt(cables.size()));
      Link other = cables.get(random.nextInt(cables.size()));

      plug(one.a(), other.b());
      plug(other.a(), one.b());
      rig.run(5000);
      plug(one.a(), one.b());
      plug(other.a(), other.b());
      rig.run(5000);

      assertThatNoException().as("seed %d", seed).isThrownBy(this::converge);
    }
  }

  private static boolean onOneBoard(Link link) {
    return link.a().device().slot().isPresent()
        && link.a().device().slot().equals(link.b().device().slot());
  }

  private void plug(PortRef a, PortRef b) {
    twin.recable(a.toString(), b.toString());
  }

  @Test
  void aControllerOnTheWrongPortWritesNoRoute() {
    build(Sites.CHAIN.replace("sw0:0, ctl0", "sw0:6, ctl0"), Sites.CHAIN);

    rig.controller(0).start();
    rig.run(5000);

    assertThat(alarms())
        .anyMatch(
            alarm -> alarm.startsWith("misplaced-controller") || alarm.startsWith("controller-"));
    assertThat(twin.endpoint("c0/s0/ep0").assignedId()).isEmpty();
  }

  @Test
  void aSwitchWaitsForItsDriverAndLosesNothingWhileThatIsReplaced() {
    build(Sites.example("mixed"));
    SwitchDriver rxs =
        rig.drivers().stream()
            .filter(driver -> driver.name().equals("rxs"))
            .findFirst()
            .orElseThrow();
    rig.drivers().remove(rxs);
    rig.controller(0).start();
    rig.settle();
    assertThat(alarms()).contains("driver-missing c0/sw0:10");

    rig.drivers().add(rxs);
    converge();
    mark();
    rig.drivers().remove(rxs);
    rig.run(5000);
    assertThat(alarms()).contains("driver-missing c0");
    rig.drivers().add(rxs);
    converge();

    assertThat(sinceMark().routeChanges()).isZero();
  }
}
