package rioja.quorum;

import java.util.Locale;

/** The ways to find a base. */
public enum Algorithm {
  /** From the seed 0, 1, 3, 7 and so on, tries the residues that no difference gives yet. */
  PAPER,
  /** From the same seed, tries every residue. */
  GLOBAL,
  /** Tries every set that has 0, in order, and so finds a smallest one. */
  EXHAUSTIVE,
  /** Takes the smallest of a stored table and three constructions. */
  BEST;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
