package rioja.cnms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.CheckReport;
import rioja.cnms.check.RegionCheck;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Reading;
import rioja.fabric.routing.RemoteRoutes;

class RegionCheckTest {
  private final FakeRegion region = new FakeRegion(4, "all-pairs");

  @BeforeEach
  void join() {
    region.run();
  }

  private CheckReport check(UnaryOperator<Reading> tampering) {
    RegionCheck check = new RegionCheck(region.orders());
    region.chassis.values().stream()
        .filter(each -> each.managed)
        .forEach(each -> check.add(tampering.apply(each.read(region.site))));
    return check.report();
  }

  @Test
  void aSoundRegionPassesOnEveryPair() {
    CheckReport report = check(reading -> reading);

    assertThat(report.passed()).isTrue();
    assertThat(report.pairs()).isEqualTo(8 * 7);
  }

  @Test
  void aLostTableIsCountedByPairsAndShownByExamples() {
    region.get("c0").routes = RemoteRoutes.EMPTY;

    CheckReport.Findings lost = check(reading -> reading).unreachable();

    assertThat(lost.count()).isGreaterThanOrEqualTo(2 * 6);
    assertThat(lost.examples())
        .anyMatch(
            line ->
                line.startsWith(
                    "c0/ctl0 does not reach c1/ep: its packets are dropped at c0/sw0:0"));
  }

  @Test
  void routesThatAllGoOneWayRoundAreACycle() {
    List<ChassisName> all = List.copyOf(region.chassis.keySet());
    region.chassis.forEach(
        (name, chassis) -> {
          List<ChassisName> others = all.stream().filter(other -> !other.equals(name)).toList();
          chassis.routes =
              RemoteRoutes.of(
                  IntStream.range(0, 3)
                      .mapToObj(
                          in ->
                              new RemoteRoutes.Route(PortRef.parse(name + "/sw0:" + in), 3, others))
                      .toList());
        });

    CheckReport report = check(reading -> reading);

    assertThat(report.unreachable().count()).isZero();
    assertThat(report.cycles().examples())
        .singleElement()
        .asString()
        .contains("c0/sw0:3", "c1/sw0:3", "c2/sw0:3", "c3/sw0:3");
  }

  @Test
  void anIdThatTwoHoldIsADuplicateAndADifference() {
    Reading.HeldId stolen = new Reading.HeldId(new DeviceName("c3/ep"), new DeviceId(0x0101));

    CheckReport report =
        check(
            reading ->
                new Reading(
                    reading.view(),
                    reading.ids().stream()
                        .map(id -> id.node().equals(stolen.node()) ? stolen : id)
                        .toList(),
                    reading.tables(),
                    List.of()));

    assertThat(report.duplicateIds().examples())
        .containsExactly("0x0101 is held by [c0/ep, c3/ep]");
    assertThat(report.differences().examples())
        .containsExactly("c3/ep holds the ID 0x0101, and the site gives it 0x0401");
  }

  @Test
  void aCutFibreIsADifferenceAtBothEnds() {
    region.setCut(0, true);
    region.run();

    CheckReport report = check(reading -> reading);

    assertThat(report.unreachable().count()).isZero();
    assertThat(report.differences().examples())
        .containsExactly(
            "c0/sw0:3 is down, and should lead to c1/sw0:2",
            "c1/sw0:2 is down, and should lead to c0/sw0:3");
  }

  @Test
  void aSilentChassisIsNamedAndNoPairIsBlamedForIt() {
    region.get("c1").managed = false;

    CheckReport report = check(reading -> reading);

    assertThat(report.silent()).containsExactly(new ChassisName("c1"));
    assertThat(report.unreachable().count()).isZero();
    assertThat(report.passed()).isFalse();
  }
}
