package rioja.nms;

/** How often a manager looks for what no event told it. */
public record Pace(long sweepMillis, int auditReadsPerSecond) {
  public static final Pace DEFAULT = new Pace(2000, 200);

  public Pace {
    if (sweepMillis < 1 || auditReadsPerSecond < 1) {
      throw new IllegalArgumentException("sweepMillis and auditReadsPerSecond must be at least 1");
    }
  }
}
