package rioja.coordination.lock;

import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** This region is not part of a majority of its federation, and so may neither grant nor decide. */
public final class NoMajorityException extends RefusedException {
  private static final long serialVersionUID = 1L;

  public NoMajorityException(String message) {
    super(Reason.UNAVAILABLE, message);
  }
}
