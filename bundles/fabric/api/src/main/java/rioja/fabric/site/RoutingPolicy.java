package rioja.fabric.site;

/** Which routes between chassis a region holds. Inside a chassis, all pairs are always routed. */
public enum RoutingPolicy {
  /** Every endpoint reaches every other. */
  ALL_PAIRS("all-pairs"),

  /** Only the routes that an operator has asked for. */
  ON_DEMAND("on-demand");

  private final String word;

  RoutingPolicy(String word) {
    this.word = word;
  }

  /** As a site file spells it. */
  public String word() {
    return word;
  }
}
