package rioja.routing.balanced;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Trunk;
import rioja.routing.astar.AStarEngine;

/** What {@link RoutingEngine#routeRegion} promises, for both engines on random regions. */
class RegionContractTest {
  private static final int SEEDS = Integer.getInteger("rioja.seeds", 40);

  private int intact;
  private int moved;
  private int changes;
  private int changesThatMoved;

  static Stream<Named<RoutingEngine>> engines() {
    return Stream.of(new AStarEngine(), new BalancedEngine()).map(e -> Named.of(e.name(), e));
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aColdPlanIsSoundAndRepeatable(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) ->
            assertThat(engine.routeRegion(plan.assertSound().request)).isEqualTo(plan.routes));
  }

  @ParameterizedTest
  @MethodSource("engines")
  void anUnchangedRegionKeepsEveryEntryWhicheverEngineMadeIt(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) -> {
          RegionRequest again = plan.then(member -> member, plan.request.fibres());
          engines()
              .forEach(e -> assertThat(e.getPayload().routeRegion(again)).isEqualTo(plan.routes));
        });
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aCutFibreSeldomMovesAnIntactFlow(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) -> {
          Plan next = replan(engine, plan.then(m -> m, lessOne(plan.request.fibres(), random)));
          plan.routes.forEach(
              (name, old) -> moved += old.local().equals(next.routes.get(name).local()) ? 0 : 1);
        });
    assertFewMoved();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aCutTrunkSeldomMovesAnIntactFlow(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) -> {
          ChassisName hit = any(plan, random);
          replan(
              engine, plan.then(only(hit, RegionContractTest::lessATrunk), plan.request.fibres()));
        });
    assertFewMoved();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void chassisThatRoutedAloneAreJoinedFibreByFibre(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (whole, random) -> {
          List<Trunk> fibres = whole.request.fibres();
          Plan plan = Plan.by(engine, new RegionRequest(whole.request.chassis(), List.of()));
          for (int count : List.of(fibres.size() / 3, fibres.size() / 2, fibres.size())) {
            plan = replan(engine, plan.then(member -> member, fibres.subList(0, count)));
          }
        });
    assertFewMoved();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void partialTablesAreFilledIn(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) ->
            replan(engine, plan.then(m -> thinned(m, random), plan.request.fibres())));
    assertFewMoved();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void tablesOfUnrelatedPlansAreMadeSafe(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) -> {
          List<Member> reversed = new ArrayList<>(plan.request.chassis());
          Collections.reverse(reversed);
          List<Trunk> fibres = plan.request.fibres();
          Plan other = Plan.by(engine, new RegionRequest(reversed, lessOne(fibres, random)));
          UnaryOperator<Member> mix =
              m -> random.nextBoolean() ? m : holding(m, other.routes.get(m.name()));
          Plan.by(engine, plan.then(mix, fibres)).assertSound();
        });
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aFrozenChassisKeepsItsTablesAndTheFlowsThroughThem(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) -> {
          UnaryOperator<Member> freeze =
              only(any(plan, random), m -> new Member(m.name(), m.topology(), m.installed(), true));
          List<Trunk> fibres = plan.request.fibres();
          assertThat(Plan.by(engine, plan.then(freeze, fibres)).flows()).isEqualTo(plan.flows());
          Plan.by(engine, plan.then(freeze, lessOne(fibres, random))).assertSound();
          Plan.by(engine, plan.then(m -> freeze.apply(thinned(m, random)), fibres)).assertSound();
        });
  }

  @ParameterizedTest
  @MethodSource("engines")
  void noFibreLacksASpareThatItsOwnSwitchCouldSafelyGiveIt(RoutingEngine engine) {
    onRandomRegions(
        engine,
        (plan, random) ->
            plan.bridges()
                .forEach(in -> plan.routes.keySet().forEach(to -> assertNoSpare(plan, in, to))));
  }

  private static void assertNoSpare(Plan plan, PortRef in, ChassisName to) {
    if (plan.path(in, to).isEmpty()) {
      plan.bridges()
          .filter(out -> out.device().equals(in.device()) && !out.equals(in))
          .filter(out -> leadsOn(plan.path(plan.across(out), to), in, plan.across(in)))
          .forEach(
              out -> {
                Map<PortRef, Set<PortRef>> waitsOn = plan.dependencies();
                waitsOn.get(in).add(plan.across(out));
                assertThat(Plan.hasCycle(waitsOn)).as("%s to %s by %s", in, to, out).isTrue();
              });
    }
  }

  /** Whether a path arrives without coming back to either end of a fibre. */
  private static boolean leadsOn(List<PortRef> path, PortRef near, PortRef far) {
    return !path.isEmpty()
        && path.stream()
            .map(PortRef::device)
            .noneMatch(List.of(near.device(), far.device())::contains);
  }

  private static void onRandomRegions(RoutingEngine engine, BiConsumer<Plan, Random> check) {
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        check.accept(Plan.by(engine, RandomRegion.of(seed)), new Random(seed * 7919L));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("with seed " + seed, e);
      }
    }
  }

  /** Plans and checks, and counts the flows that moved although they worked. */
  private Plan replan(RoutingEngine engine, RegionRequest request) {
    Plan next = Plan.by(engine, request).assertSound();
    Map<Plan.Flow, List<PortRef>> after = next.flows();
    int movedBefore = moved;
    Plan.installedIn(request)
        .flows()
        .forEach(
            (flow, path) -> {
              intact++;
              moved += path.equals(after.get(flow)) ? 0 : 1;
            });
    changes++;
    changesThatMoved += moved > movedBefore ? 1 : 0;
    return next;
  }

  /** Some must move: those that share a flat entry, or whose turns leave another pair no way. */
  private void assertFewMoved() {
    assertThat(moved).isLessThan(intact / 200);
    assertThat(changesThatMoved).isLessThan(changes / 8);
  }

  private static ChassisName any(Plan plan, Random random) {
    return plan.request.chassis().get(random.nextInt(plan.routes.size())).name();
  }

  private static UnaryOperator<Member> only(ChassisName name, UnaryOperator<Member> change) {
    return member -> member.name().equals(name) ? change.apply(member) : member;
  }

  private static List<Trunk> lessOne(List<Trunk> links, Random random) {
    List<Trunk> rest = new ArrayList<>(links);
    if (!rest.isEmpty()) {
      rest.remove(random.nextInt(rest.size()));
    }
    return rest;
  }

  /** The first trunks of a random chassis form a tree, so it stays connected without the last. */
  private static Member lessATrunk(Member member) {
    Topology old = member.topology();
    int kept = Math.max(old.switches().size() - 1, old.trunks().size() - 1);
    Topology rest = new Topology(old.switches(), old.trunks().subList(0, kept), old.destinations());
    return new Member(member.name(), rest, member.installed(), false);
  }

  private static Member thinned(Member member, Random random) {
    List<RemoteRoutes.Route> routes = new ArrayList<>(member.installed().remote().routes());
    routes.removeIf(route -> random.nextInt(3) == 0);
    return holding(member, new ChassisRoutes(member.installed().local(), RemoteRoutes.of(routes)));
  }

  private static Member holding(Member member, ChassisRoutes routes) {
    return new Member(member.name(), member.topology(), routes, false);
  }
}
