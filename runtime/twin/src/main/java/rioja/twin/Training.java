package rioja.twin;

import java.util.List;

/**
 * The width, rate and idle sequence with which a link comes up.
 *
 * @param gbaud the rate of one lane
 */
public record Training(int lanes, double gbaud, Idle idle) {
  private static final List<Integer> WIDTHS_BY_CODE = List.of(1, 1, 4, 2, 8, 16);
  private static final List<Double> RATES =
      List.of(1.25, 2.5, 3.125, 5.0, 6.25, 10.3125, 12.5, 25.78125);

  /** Two lanes of 5 Gbaud. */
  public static final Training USUAL = of(2, 5.0);

  /** The idle sequences, which decide the width of an ackID. */
  public enum Idle {
    IDLE1(0, 0x1F),
    IDLE2(2, 0x3F),
    IDLE3(3, 0xFFF);

    final int code;
    final int ackIdMask;

    Idle(int code, int ackIdMask) {
      this.code = code;
      this.ackIdMask = ackIdMask;
    }
  }

  public Training {
    if (!WIDTHS_BY_CODE.contains(lanes) || !RATES.contains(gbaud)) {
      throw new IllegalArgumentException("no link runs at " + lanes + "x " + gbaud + " Gbaud");
    }
  }

  /** With the idle sequence that is usual at this rate. */
  public static Training of(int lanes, double gbaud) {
    if (gbaud > 6.25) {
      return new Training(lanes, gbaud, Idle.IDLE3);
    }
    return new Training(lanes, gbaud, gbaud < 5 ? Idle.IDLE1 : Idle.IDLE2);
  }

  /** What is left of this where an end is older than Gen3. */
  Training beforeGen3() {
    return idle == Idle.IDLE3 ? new Training(lanes, Math.min(gbaud, 6.25), Idle.IDLE2) : this;
  }

  int widthCode() {
    return WIDTHS_BY_CODE.indexOf(lanes);
  }

  int rateCode() {
    return RATES.indexOf(gbaud) + 1;
  }
}
