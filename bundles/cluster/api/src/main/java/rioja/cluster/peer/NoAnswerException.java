package rioja.cluster.peer;

/** A board was silent or its handler failed. It may have done what was asked, or a part of it. */
public class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoAnswerException(String message) {
    super(message);
  }
}
