package rioja.lab;

/** Stretches or shrinks the ring of chassis in the example {@code regions}. */
final class RegionRing {
  static final int CONTROLLERS_EACH = 2;

  private RegionRing() {}

  /** A site of so many chassis of the example's template, which names no regions. */
  static String of(String example, int chassis) {
    StringBuilder site =
        new StringBuilder(
            example.substring(example.indexOf("\nformat:") + 1, example.indexOf("\nchassis:")));
    site.append("\nchassis:\n");
    for (int i = 0; i < chassis; i++) {
      site.append("  c%d: {template: tiny, number: %d}\n".formatted(i, i + 1));
    }
    if (chassis > 1) {
      site.append("\nfibres:\n");
      for (int i = 0; i < chassis; i++) {
        site.append("  - [c%d/sw0:4, c%d/sw0:5]\n".formatted(i, (i + 1) % chassis));
      }
    }
    return site.toString();
  }
}
