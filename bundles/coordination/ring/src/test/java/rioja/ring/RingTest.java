package rioja.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import rioja.platform.RefusedException;
import rioja.ring.CostGraph.Link;

class RingTest {
  private static final double FAR = 1e9;

  @Test
  void equalsBruteForceOnRandomNetworks() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      int roots = 1 + random.nextInt(8);
      int nodes = roots + 1 + random.nextInt(8);
      List<Link> links = network(nodes, random);

      Ring ring = Ring.through(new CostGraph(nodes(roots), links));

      assertThat(ring.exact()).isTrue();
      assertThat(ring.cost().doubleValue())
          .as("seed %d", seed)
          .isEqualTo(cheapestRest(distances(nodes, links), roots, 0, 1));
      assertWalks(ring, nodes(roots), links);
    }
  }

  @Test
  void aRouterIsPassedAsOftenAsNeeded() {
    List<Link> star = List.of(link(0, 9, 1), link(1, 9, 2), link(2, 9, 3));

    Ring ring = Ring.through(new CostGraph(nodes(3), star));

    assertThat(ring.cost()).isEqualByComparingTo("12");
    assertThat(ring.legs()).allMatch(leg -> leg.path().get(1).equals(node(9)));
  }

  @Test
  void aLargeRingFindsTheCheapCircleAmongDearChords() {
    Random random = new Random(1);
    List<Integer> circle = new ArrayList<>(IntStream.range(0, 80).boxed().toList());
    Collections.shuffle(circle, random);
    List<Link> links = new ArrayList<>();
    for (int place = 0; place < circle.size(); place++) {
      links.add(link(circle.get(place), circle.get((place + 1) % circle.size()), 10));
      links.add(link(circle.get(place), random.nextInt(circle.size()), 11 + random.nextInt(9)));
    }

    Ring ring = Ring.through(new CostGraph(nodes(80), links));

    assertThat(ring.exact()).isFalse();
    assertThat(ring.cost()).isEqualByComparingTo("800");
    assertWalks(ring, nodes(80), links);
  }

  @Test
  void decimalCostsAddExactly() {
    List<Link> links = List.of(link(0, 9, 0.1), link(9, 1, 0.2));

    assertThat(Ring.through(new CostGraph(nodes(2), links)).cost()).isEqualByComparingTo("0.6");
  }

  @Test
  void aRootAloneNeedsNoLink() {
    assertThat(Ring.through(new CostGraph(nodes(1), List.of())).order()).containsExactly(node(0));
  }

  @Test
  void badGraphsAreRefusedWithTheirCause() {
    List<Link> apart = List.of(link(0, 8, 1), link(1, 9, 1));

    assertRefused(() -> Ring.through(new CostGraph(nodes(2), apart)), "disconnected");
    assertRefused(() -> new CostGraph(nodes(3), apart), "root '2' is unknown");
    assertRefused(() -> new CostGraph(List.of(node(0), node(0)), apart), "listed twice");
    assertRefused(() -> new CostGraph(nodes(0), apart), "1 to 500 roots");
    assertRefused(() -> new CostGraph(nodes(501), apart), "1 to 500 roots");
    assertRefused(() -> link(0, 1, -1), "negative cost");
    assertRefused(() -> link(0, 1, Double.POSITIVE_INFINITY), "at most");
  }

  private static void assertRefused(ThrowingCallable call, String cause) {
    assertThatThrownBy(call).isInstanceOf(RefusedException.class).hasMessageContaining(cause);
  }

  /** Each root is visited once, and each leg follows links that add up to its cost. */
  private static void assertWalks(Ring ring, List<NodeName> roots, List<Link> links) {
    assertThat(ring.order()).containsExactlyInAnyOrderElementsOf(roots).startsWith(roots.get(0));
    NodeName at = roots.get(0);
    for (Ring.Leg leg : ring.legs()) {
      assertThat(leg.path()).startsWith(at);
      double cost = 0;
      for (NodeName next : leg.path().subList(1, leg.path().size())) {
        cost += cheapestLink(links, at, next);
        at = next;
      }
      assertThat(leg.cost().doubleValue()).isEqualTo(cost);
    }
    assertThat(at).isEqualTo(roots.get(0));
  }

  private static double cheapestLink(List<Link> links, NodeName from, NodeName to) {
    return links.stream()
        .filter(link -> List.of(link.a(), link.b()).containsAll(List.of(from, to)))
        .mapToDouble(Link::cost)
        .min()
        .orElseThrow();
  }

  /** A tree, and then links at random: parallel ones, loops and free ones among them. */
  private static List<Link> network(int nodes, Random random) {
    List<Link> links = new ArrayList<>();
    for (int node = 1; node < nodes; node++) {
      links.add(link(node, random.nextInt(node), random.nextInt(50)));
      if (random.nextBoolean()) {
        links.add(link(random.nextInt(nodes), random.nextInt(nodes), random.nextInt(50)));
      }
    }
    return links;
  }

  private static double[][] distances(int nodes, List<Link> links) {
    double[][] distance = new double[nodes][nodes];
    for (int node = 0; node < nodes; node++) {
      Arrays.fill(distance[node], FAR);
      distance[node][node] = 0;
    }
    for (Link link : links) {
      int a = Integer.parseInt(link.a().text());
      int b = Integer.parseInt(link.b().text());
      distance[a][b] = Math.min(distance[a][b], link.cost());
      distance[b][a] = distance[a][b];
    }
    for (int via = 0; via < nodes; via++) {
      for (double[] from : distance) {
        for (int to = 0; to < nodes; to++) {
          from[to] = Math.min(from[to], from[via] + distance[via][to]);
        }
      }
    }
    return distance;
  }

  private static double cheapestRest(double[][] distance, int roots, int at, int visited) {
    return IntStream.range(0, roots)
        .filter(next -> (visited & 1 << next) == 0)
        .mapToDouble(
            next -> distance[at][next] + cheapestRest(distance, roots, next, visited | 1 << next))
        .min()
        .orElse(distance[at][0]);
  }

  private static Link link(int a, int b, double cost) {
    return new Link(node(a), node(b), cost);
  }

  private static List<NodeName> nodes(int count) {
    return IntStream.range(0, count).mapToObj(RingTest::node).toList();
  }

  private static NodeName node(int number) {
    return new NodeName(String.valueOf(number));
  }
}
