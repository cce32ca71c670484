package rioja.packaging;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * A JDK for Linux on any CPU, from which a board's runtime is made.
 *
 * @param cpu as that JDK's {@code os.arch} names it
 */
public record Jdk(Path home, String version, String cpu) {
  /** Agents may use all of Java SE. The others are for TLS, signing, Netty, metrics and the lab. */
  private static final String MODULES =
      "java.se,jdk.crypto.ec,jdk.httpserver,jdk.jartool,jdk.management,jdk.net,jdk.unsupported";

  private static final Map<String, String> CPUS = Map.of("x86_64", "amd64", "x86", "i386");

  public static Jdk running() throws IOException {
    return at(Path.of(System.getProperty("java.home")));
  }

  public static Jdk at(Path home) throws IOException {
    Properties facts = new Properties();
    if (Files.isRegularFile(home.resolve("release"))) {
      facts.load(new StringReader(Files.readString(home.resolve("release")).replace("\"", "")));
    }
    String version = facts.getProperty("JAVA_VERSION");
    String cpu = facts.getProperty("OS_ARCH");
    if (version == null || cpu == null || !"Linux".equals(facts.getProperty("OS_NAME"))) {
      throw new RefusedException(Reason.BAD_INPUT, home + " is not a JDK for Linux");
    }
    return new Jdk(home, version, CPUS.getOrDefault(cpu, cpu));
  }

  /** Makes the runtime in a new folder. */
  public Path link(Path runtime) throws IOException {
    Jdk linker = cpu.equals(System.getProperty("os.arch")) ? this : running();
    if (!linker.feature().equals(feature())) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "only Java %s can link %s; name one for this machine in JAVA_HOME"
              .formatted(feature(), home));
    }
    List<Object> command =
        new ArrayList<>(
            List.of(
                linker.home.resolve("bin/jlink"), "--add-modules", MODULES, "--output", runtime));
    // Uncompressed, its classes are mapped and not copied. The image compresses them.
    command.addAll(List.of("--strip-java-debug-attributes", "--no-header-files", "--no-man-pages"));
    if (!linker.equals(this)) {
      command.addAll(List.of("--module-path", home.resolve("jmods")));
    }
    Programs.run(command.toArray());
    return runtime;
  }

  private String feature() {
    return version.replaceFirst("\\D.*", "");
  }
}
