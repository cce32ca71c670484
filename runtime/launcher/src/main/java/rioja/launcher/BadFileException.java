package rioja.launcher;

/** A board's file or a feature's is wrong. The message names the file and the cause. */
public final class BadFileException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadFileException(String file, String cause) {
    super(file + ": " + cause);
  }
}
