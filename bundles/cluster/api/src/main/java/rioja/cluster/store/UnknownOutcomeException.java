package rioja.cluster.store;

/**
 * A transaction was sent and may have been made: the one refusal after which something may have
 * changed. It cannot take effect after a later transaction through the same store has.
 */
public final class UnknownOutcomeException extends StoreException {
  private static final long serialVersionUID = 1L;

  public UnknownOutcomeException(String problem) {
    super(
        "etcd went away before it confirmed the change, which may or may not have been stored;"
            + " look again once etcd is back ("
            + problem
            + ")");
  }
}
