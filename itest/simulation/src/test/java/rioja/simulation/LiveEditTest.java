package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.nms.Impact;
import rioja.site.SiteFiles;
import rioja.twin.Twin;

class LiveEditTest extends Scenario {
  private static final String THREE_SLOTS =
      Sites.ONE_SWITCH.replace("s0..3", "s0..2").replace("sw0:0..3,", "sw0:0..2,");

  @Test
  void anAdditionDisturbsNothing() {
    build(Sites.ONE_SWITCH, THREE_SLOTS);
    rig.startAll();
    var paths = referee.paths();
    twin.onWrite(write -> assertThat(referee.paths()).containsAllEntriesOf(paths));

    Impact impact = impactOf(Sites.ONE_SWITCH);
    rig.apply(Sites.ONE_SWITCH);
    converge();

    assertThat(impact.ids())
        .containsExactly(
            new Impact.IdChange(new DeviceName("c0/s3/ep0"), null, new DeviceId(0x0128), false));
    assertThat(impact.disruptions()).isEmpty();
    assertThat(twin.delivers("c0/s3/ep0", "c0/s0/ep0")).isTrue();
    assertThat(events()).doesNotContain("drift c0/sw0");
  }

  @Test
  void aSwitchAddedAheadOfTheOthersShiftsTheirTagsAndNoRoute() {
    bringUp(Sites.TRIANGLE);

    rig.apply(
        Sites.TRIANGLE
            .replace("switches: {sw0..2", "switches: {extra: CPS-1616, sw0..2")
            .replace("- [sw0:1, sw1:2]", "- [sw0:1, sw1:2]\n      - [sw2:6, extra:0]"));
    converge();

    assertThat(sinceMark().routeChanges()).isZero();
  }

  @Test
  void anEvictionIsForeseenAndWithdrawsTheRoutes() {
    bringUp(Sites.ONE_SWITCH);

    Impact impact = impactOf(THREE_SLOTS);
    rig.apply(THREE_SLOTS);
    rig.settle();

    assertThat(impact.disruptions())
        .extracting(change -> change.node().text())
        .containsExactly("c0/s3/ep0");
    assertThat(impact.routes())
        .containsExactly(
            new Impact.RouteChange(new DeviceName("c0/sw0"), new DeviceId(0x0128), 3, null));
    assertThat(twin.route("c0/sw0", 0, 0x0128)).isEqualTo(Twin.DROP);
    assertThat(twin.port("c0/sw0:3").carriesData()).isFalse();
  }

  @Test
  void anEmptySlotIsRenumberedWithNoDisruption() {
    bringUp(Sites.CHAIN);
    twin.pull("c0/s0");
    converge();

    Impact impact = impactOf(Sites.CHAIN.replace("base: 0x05", "base: 0x06"));

    assertThat(impact.ids()).hasSize(1);
    assertThat(impact.disruptions()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "base: 0x10>base: 0x18",
        "ctl0: 0x00, ctl1: 0x01>ctl0: 0x01, ctl1: 0x00",
        "number: 1>number: 7"
      })
  void renumberingPresentNodesIsForeseenAndCarriedOutSafely(String edit) {
    bringUp(Sites.TRIANGLE);
    String edited = Sites.TRIANGLE.replace(edit.split(">")[0], edit.split(">")[1]);

    assertThat(impactOf(edited).disruptions()).isNotEmpty();
    rig.apply(edited);
    rig.run(5000);

    converge();
  }

  @Test
  void takingAwayTheOnlyLinkToASwitchEvictsWhatIsBehindIt() {
    bringUp(Sites.CHAIN);

    assertThat(impactOf(Sites.CHAIN.replace("sw0:3, sw1:7", "sw0:4, sw1:7")).disruptions())
        .extracting(change -> change.node().text())
        .containsExactly("c0/s1/ep0");
  }

  @Test
  void aPortThatIsNoLongerListedPassesNoData() {
    bringUp(Sites.ONE_SWITCH);

    rig.apply(THREE_SLOTS.replace("ports: 0..7", "ports: [0..2, 4..7]"));
    rig.settle();

    assertThat(twin.port("c0/sw0:3").carriesData()).isFalse();
  }

  @Test
  void renumberingANodeThatIsCutOffIsADisruptionToo() {
    bringUp(Sites.CHAIN);
    twin.cut("c0/sw0:3");
    converge();

    assertThat(impactOf(Sites.CHAIN.replace("base: 0xFF", "base: 0x40")).disruptions()).hasSize(1);
  }

  @Test
  void aChassisCanPassItsNumberOnToAnother() {
    bringUp(Sites.CHAIN);

    rig.apply(Sites.CHAIN.replace("number: 1}", "number: 7}\n  c1: {template: only, number: 1}"));
    rig.run(5000);

    converge();
  }

  @Test
  void anEditThatNoManagerSawStillWithdrawsTheOldRoutes() {
    bringUp(Sites.ONE_SWITCH);
    rig.controllers().forEach(Controller::kill);

    rig.apply(Sites.ONE_SWITCH.replace("base: 0x10", "base: 0x40"));
    rig.startAll();

    assertThat(twin.route("c0/sw0", 1, 0x0110)).isEqualTo(Twin.DROP);
  }

  private Impact impactOf(String site) {
    return primary().manager().impact(new SiteFiles().read("edited", site));
  }
}
