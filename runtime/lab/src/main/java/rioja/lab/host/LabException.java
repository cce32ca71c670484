package rioja.lab.host;

import rioja.platform.RefusedException;

/** The lab could not do something that it was rightly asked to do. */
public final class LabException extends RefusedException {
  private static final long serialVersionUID = 1L;

  public LabException(String message) {
    super(Reason.UNAVAILABLE, message);
  }

  public LabException(String message, Throwable cause) {
    this(message);
    initCause(cause);
  }
}
