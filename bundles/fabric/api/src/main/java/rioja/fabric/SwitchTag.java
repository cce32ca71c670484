package rioja.fabric;

import java.util.Optional;

/**
 * What Rioja keeps in a switch's component tag: bit 31 set, then 8 bits of chassis number, 7 bits
 * of position and the low 16 bits of the term that wrote it. Bit 31 also tells a CPS switch's
 * ordinary port-writes from its error-log ones.
 *
 * @param position the switch's index in {@link rioja.fabric.site.Chassis#switchPositions()}
 */
public record SwitchTag(int chassis, int position, int termBits) {
  /** The most switches that one chassis can have. */
  public static final int POSITIONS = 128;

  private static final int MARK = 0x8000_0000;

  public static SwitchTag of(int chassis, int position, Term term) {
    return new SwitchTag(chassis, position, (int) (term.number() & 0xFFFF));
  }

  /** The tag in a register, unless Rioja did not write it. */
  public static Optional<SwitchTag> decode(int register) {
    return (register & MARK) == 0
        ? Optional.empty()
        : Optional.of(
            new SwitchTag(register >>> 23 & 0xFF, register >>> 16 & 0x7F, register & 0xFFFF));
  }

  public int encode() {
    return MARK | chassis << 23 | position << 16 | termBits;
  }

  /** The whole term: of those that end in this tag's bits, the nearest to one that is known. */
  public Term term(Term known) {
    long nearest = known.number() + (short) (termBits - known.number());
    return new Term(nearest < 0 ? termBits : nearest);
  }
}
