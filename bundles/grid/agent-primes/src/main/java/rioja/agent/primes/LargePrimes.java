package rioja.agent.primes;

/**
 * The sieving primes that have few multiples in a segment. Each steps from one multiple on the
 * wheel to the next. There are up to 660,000, so they are kept in arrays.
 *
 * <p>A phase is the spoke of the prime together with the spoke of the factor that it is multiplied
 * by. It fixes the multiple's bit, and the way to the next multiple.
 */
final class LargePrimes {
  private static final int PHASE_BITS = 6;
  private static final int PHASES = 1 << PHASE_BITS;

  /** The next multiple lies {@code prime / 30 * gap + carry} bytes on. */
  private record Phase(byte bit, int gap, int carry, int next) {}

  private static final Phase[] TABLE = table();

  private final int[] turns;

  /** The byte of each prime's next multiple, from the segment's start, and below it the phase. */
  private final int[] cursors;

  private int size;

  LargePrimes(int capacity) {
    turns = new int[capacity];
    cursors = new int[capacity];
  }

  /** The prime's square lies before the end of the segment that begins at this byte. */
  void add(int prime, long firstByte) {
    long factor = Wheel.roundUp(Math.max(prime, (firstByte * Wheel.SPAN + prime - 1) / prime));
    int at = (int) (prime * factor / Wheel.SPAN - firstByte);
    turns[size] = prime / Wheel.SPAN;
    cursors[size++] = (at << PHASE_BITS) | phase(Wheel.spoke(prime), Wheel.spoke(factor));
  }

  /** Marks a segment, and moves on to the next. */
  void mark(byte[] marks, int length) {
    for (int index = 0; index < size; index++) {
      int turn = turns[index];
      int at = cursors[index] >> PHASE_BITS;
      int phase = cursors[index] & (PHASES - 1);
      while (at < length) {
        Phase current = TABLE[phase];
        marks[at] |= current.bit();
        at += turn * current.gap() + current.carry();
        phase = current.next();
      }
      cursors[index] = ((at - length) << PHASE_BITS) | phase;
    }
  }

  private static int phase(int primeSpoke, int factorSpoke) {
    return primeSpoke * Wheel.SPOKES + factorSpoke % Wheel.SPOKES;
  }

  private static Phase[] table() {
    Phase[] table = new Phase[PHASES];
    for (int primeSpoke = 0; primeSpoke < Wheel.SPOKES; primeSpoke++) {
      int residue = Wheel.residue(primeSpoke);
      for (int spoke = 0; spoke < Wheel.SPOKES; spoke++) {
        int factor = Wheel.residue(spoke);
        int following = Wheel.residue(spoke + 1);
        table[phase(primeSpoke, spoke)] =
            new Phase(
                Wheel.bit((long) residue * factor),
                following - factor,
                residue * following / Wheel.SPAN - residue * factor / Wheel.SPAN,
                phase(primeSpoke, spoke + 1));
      }
    }
    return table;
  }
}
