package rioja.networks.book;

/** The keys beside the books. */
public final class Keys {
  public static final String ROOT = "/rioja/networks/";
  public static final String HEADS = ROOT + "heads/";
  public static final String DECISIONS = ROOT + "decisions/";
  public static final String FENCE = ROOT + "fence";

  private Keys() {}
}
