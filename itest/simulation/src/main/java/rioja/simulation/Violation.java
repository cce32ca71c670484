package rioja.simulation;

/** A simulated chassis broke a guarantee, or did not recover in time. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Violation(String message) {
    super(message);
  }
}
