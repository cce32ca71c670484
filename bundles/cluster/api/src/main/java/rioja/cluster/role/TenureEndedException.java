package rioja.cluster.role;

import rioja.fabric.Term;

/** A former primary tried to use the fabric. No retry can succeed. */
public final class TenureEndedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public TenureEndedException(Term term) {
    super("term " + term + " has ended");
  }
}
