package rioja.store;

import rioja.cluster.store.StoreException;

/** A call to one member failed. */
final class Failure extends StoreException {
  private static final long serialVersionUID = 1L;

  /** What a caller can do about it. */
  enum Kind {
    /** The member does not serve. A write may have been made all the same. */
    LINK,
    TOKEN_EXPIRED,
    REPLY_TOO_LARGE,
    /** The revision asked for was compacted, or lost in a restore. */
    REVISION_GONE,
    LEASE_GONE,
    /** Another member would say the same. */
    REFUSED
  }

  private final Kind kind;

  Failure(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  boolean is(Kind other) {
    return kind == other;
  }

  /** For code that must stop waiting because its thread is being stopped. */
  static StoreException interrupted() {
    Thread.currentThread().interrupt();
    return new StoreException("interrupted while waiting for etcd");
  }
}
