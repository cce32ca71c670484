package rioja.coordination.provider;

import java.util.Objects;

/** A link between two regions or routers, which costs the same in both directions. */
public record CostLink(String a, String b, double cost) {
  public CostLink {
    Objects.requireNonNull(a, "a link needs two ends");
    Objects.requireNonNull(b, "a link needs two ends");
  }
}
