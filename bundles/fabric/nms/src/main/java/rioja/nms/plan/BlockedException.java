package rioja.nms.plan;

/** The manager must leave the fabric as it is until a bundle, or an operator, puts this right. */
public final class BlockedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String kind;

  /** Takes the kind and the text of the alarm. */
  public BlockedException(String kind, String message) {
    super(message);
    this.kind = kind;
  }

  public String kind() {
    return kind;
  }
}
