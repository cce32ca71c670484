package rioja.ring;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** A network. The nodes that its links name, and that are not roots, are routers. */
public record CostGraph(List<NodeName> roots, List<Link> links) {
  public static final int MOST_ROOTS = 500;
  public static final int MOST_LINKS = 200_000;
  public static final long HIGHEST_COST = 1_000_000_000_000L;

  /** It costs the same in both directions. */
  public record Link(NodeName a, NodeName b, double cost) {
    /** Refuses a cost that is out of range. */
    public Link {
      if (cost < 0) {
        throw refusal("the link between %s and %s has a negative cost".formatted(a, b));
      }
      if (Double.isNaN(cost) || cost > HIGHEST_COST) {
        throw refusal(
            "the link between %s and %s must cost at most %d".formatted(a, b, HIGHEST_COST));
      }
    }

    NodeName farFrom(NodeName end) {
      return end.equals(a) ? b : a;
    }
  }

  /** Refuses roots that are repeated or unknown, and a graph that is too large. */
  public CostGraph {
    roots = List.copyOf(roots);
    links = List.copyOf(links);
    if (roots.isEmpty() || roots.size() > MOST_ROOTS) {
      throw refusal("a ring needs 1 to %d roots, not %d".formatted(MOST_ROOTS, roots.size()));
    }
    if (links.size() > MOST_LINKS) {
      throw refusal("a graph has at most %d links, not %d".formatted(MOST_LINKS, links.size()));
    }
    Set<NodeName> linked = new HashSet<>();
    links.forEach(link -> linked.addAll(List.of(link.a(), link.b())));
    boolean alone = roots.size() == 1 && links.isEmpty();
    Set<NodeName> seen = new HashSet<>();
    for (NodeName root : roots) {
      if (!seen.add(root)) {
        throw refusal("the root " + root + " is listed twice");
      }
      if (!alone && !linked.contains(root)) {
        throw refusal("the root " + root + " is unknown: no link names it");
      }
    }
  }

  static RefusedException refusal(String cause) {
    return new RefusedException(Reason.BAD_INPUT, cause);
  }
}
