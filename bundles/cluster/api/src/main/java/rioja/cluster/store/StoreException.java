package rioja.cluster.store;

import rioja.platform.RefusedException;

/** The store did not answer, or would not serve a request. */
public class StoreException extends RefusedException {
  private static final long serialVersionUID = 1L;

  public StoreException(String message) {
    super(Reason.UNAVAILABLE, message);
  }
}
