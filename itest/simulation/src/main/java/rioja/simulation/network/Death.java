package rioja.simulation.network;

/** Unwinds the work that a process was doing when it was killed. */
final class Death extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
