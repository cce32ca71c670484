package rioja.fabric.mport;

/** The adapter cannot be used at all. The message says what to do about it. */
public final class MportUnavailableException extends FabricException {
  private static final long serialVersionUID = 1L;

  public MportUnavailableException(String message) {
    super(message);
  }
}
