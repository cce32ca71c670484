package rioja.routing.balanced;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Topology.Node;
import rioja.fabric.routing.Topology.Trunk;

/** Chassis whose switch {@code sw} has endpoints on ports 0 to 7, and fibres from port 8 on. */
class SmallRegionTest {
  private static final String ENGINES = "rioja.routing.balanced.RegionContractTest#engines";
  private static final ChassisName C1 = new ChassisName("c1");
  private static final TableShape CPS = new TableShape.TwoLevel(1);

  @Test
  void parallelFibresShareTheFlowsByTheirSpeed() {
    assertThat(exitsToC1(new BalancedEngine(), 1))
        .containsExactlyInAnyOrder(8, 8, 8, 8, 9, 9, 9, 9);
    assertThat(exitsToC1(new BalancedEngine(), 3))
        .containsExactlyInAnyOrder(8, 8, 8, 8, 8, 8, 9, 9);
  }

  @Test
  void aVerySlowFibreIsGoneRound() {
    RoutingEngine engine = new BalancedEngine();
    List<Trunk> fibres = List.of(fibre(0, 8, 1, 8, 50), fibre(0, 9, 2, 8, 1), fibre(2, 9, 1, 9, 1));

    Plan plan = Plan.by(engine, new RegionRequest(chassis(3), fibres)).assertSound();

    assertThat(plan.path(port(0, 0), C1)).containsExactly(port(0, 0), port(2, 8), port(1, 9));
  }

  @ParameterizedTest
  @MethodSource(ENGINES)
  void aFrozenChassisWithNoTablesIsNeitherReachedNorCrossed(RoutingEngine engine) {
    Member silent = new Member(C1, chassis(2).get(1).topology(), ChassisRoutes.EMPTY, true);
    List<Member> members = List.of(chassis(1).get(0), silent, chassis(3).get(2));
    List<Trunk> line = List.of(fibre(0, 8, 1, 8, 1), fibre(1, 9, 2, 8, 1));

    assertThat(Plan.by(engine, new RegionRequest(members, line)).assertSound().flows()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(ENGINES)
  void aFlatSwitchGetsNoIdsThatItCannotHold(RoutingEngine engine) {
    Plan plan = Plan.by(engine, withFlatSwitch(fibre(0, 8, 1, 8, 1)));

    assertThat(plan.path(PortRef.parse("c0/flat:1"), C1)).isEmpty();
    assertThat(plan.path(port(0, 0), C1)).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource(ENGINES)
  void aFibreOnAFlatOrUnlistedSwitchIsRefused(RoutingEngine engine) {
    for (String end : List.of("c0/flat:5", "c7/sw:5")) {
      RegionRequest request = withFlatSwitch(new Trunk(PortRef.parse(end), port(1, 8), 1));

      assertThatIllegalArgumentException()
          .isThrownBy(() -> engine.routeRegion(request))
          .withMessageContaining(PortRef.parse(end).device().text());
    }
  }

  @ParameterizedTest
  @MethodSource(ENGINES)
  void aRegionOrAChassisMayBeEmpty(RoutingEngine engine) {
    Topology nothing = new Topology(List.of(), List.of(), List.of());
    Member empty = new Member(C1, nothing, ChassisRoutes.EMPTY, false);

    assertThat(engine.routeRegion(new RegionRequest(List.of(), List.of()))).isEmpty();
    assertThat(engine.routeRegion(new RegionRequest(List.of(chassis(1).get(0), empty), List.of())))
        .containsEntry(C1, ChassisRoutes.EMPTY);
  }

  private static List<Integer> exitsToC1(RoutingEngine engine, int secondWeight) {
    List<Trunk> fibres = List.of(fibre(0, 8, 1, 8, 1), fibre(0, 9, 1, 9, secondWeight));
    Plan plan = Plan.by(engine, new RegionRequest(chassis(2), fibres));
    return IntStream.range(0, 8).mapToObj(n -> plan.path(port(0, n), C1).get(1).number()).toList();
  }

  private static RegionRequest withFlatSwitch(Trunk fibre) {
    DeviceName flat = new DeviceName("c0/flat");
    Topology topology =
        new Topology(
            List.of(
                new Node(port(0, 0).device(), CPS),
                new Node(flat, new TableShape.Flat(new DeviceId(0x1FF)))),
            List.of(new Trunk(port(0, 1), flat.port(0), 1)),
            List.of(
                new Destination(new DeviceId(0x100), port(0, 0), true),
                new Destination(new DeviceId(0x101), flat.port(1), false)));
    Member first = new Member(flat.chassis(), topology, ChassisRoutes.EMPTY, false);
    return new RegionRequest(List.of(first, chassis(2).get(1)), List.of(fibre));
  }

  private static List<Member> chassis(int count) {
    return IntStream.range(0, count).mapToObj(SmallRegionTest::oneSwitch).toList();
  }

  private static Member oneSwitch(int c) {
    DeviceName name = port(c, 0).device();
    List<Destination> endpoints =
        IntStream.range(0, 8)
            .mapToObj(n -> new Destination(new DeviceId((c + 1) << 8 | n), name.port(n), n == 0))
            .toList();
    Topology topology = new Topology(List.of(new Node(name, CPS)), List.of(), endpoints);
    return new Member(name.chassis(), topology, ChassisRoutes.EMPTY, false);
  }

  private static Trunk fibre(int a, int portA, int b, int portB, int weight) {
    return new Trunk(port(a, portA), port(b, portB), weight);
  }

  private static PortRef port(int chassis, int number) {
    return PortRef.parse("c" + chassis + "/sw:" + number);
  }
}
