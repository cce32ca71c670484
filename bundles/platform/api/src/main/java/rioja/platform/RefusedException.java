package rioja.platform;

/** A request that Rioja declines, with a message for the person who made it. Nothing changed. */
public class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why, in the terms that the API and the CLI turn into a status. */
  public enum Reason {
    /** The request is wrong in itself. */
    BAD_INPUT,
    /** It names something that does not exist. */
    NOT_FOUND,
    /** It conflicts with the present state. */
    CONFLICT,
    /** Only the primary can serve it, and this board is not the primary. */
    NOT_PRIMARY,
    /** Something that it needs is down; it may work later. */
    UNAVAILABLE
  }

  private final Reason reason;

  public RefusedException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
