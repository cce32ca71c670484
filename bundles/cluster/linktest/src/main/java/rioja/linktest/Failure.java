package rioja.linktest;

/** Ends a test. The message goes into its report. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Failure(String message) {
    super(message);
  }
}
