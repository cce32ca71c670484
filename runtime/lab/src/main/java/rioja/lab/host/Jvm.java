package rioja.lab.host;

import java.nio.file.Path;

/** The JVM that runs this code. */
public final class Jvm {
  private Jvm() {}

  /** The path of its {@code java}, since the one on the {@code PATH} may be another version. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
