package rioja.fabric.mport;

/** An access to the fabric failed. */
public class FabricException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public FabricException(String message) {
    super(message);
  }
}
