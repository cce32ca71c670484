package rioja.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import rioja.cluster.region.RegionName;
import rioja.coordination.provider.CostLink;

/** A network of the paper's size. Its own is lost with its figures. */
final class RootNetwork {
  static final int ROOTS = 10;
  static final int NODES = 30;

  private static final int LINKS_PER_NODE = 2;
  private static final int SIDE = 100;

  private record Node(String name, double x, double y) {
    double distanceTo(Node other) {
      return Math.hypot(x - other.x, y - other.y);
    }
  }

  private RootNetwork() {}

  static List<RegionName> roots() {
    return IntStream.range(0, ROOTS).mapToObj(i -> new RegionName("r" + i)).toList();
  }

  /** Scatters routers and then roots over a square, and links each to the nearest before it. */
  static List<CostLink> links(long seed) {
    Random random = new Random(seed);
    List<String> names = new ArrayList<>();
    IntStream.range(ROOTS, NODES).forEach(i -> names.add("router" + i));
    roots().forEach(root -> names.add(root.text()));
    List<Node> placed = new ArrayList<>();
    List<CostLink> links = new ArrayList<>();
    for (String name : names) {
      Node node = new Node(name, random.nextDouble(SIDE), random.nextDouble(SIDE));
      placed.stream()
          .sorted(Comparator.comparingDouble(node::distanceTo))
          .limit(LINKS_PER_NODE)
          .forEach(near -> links.add(new CostLink(near.name(), name, node.distanceTo(near))));
      placed.add(node);
    }
    return links;
  }
}
