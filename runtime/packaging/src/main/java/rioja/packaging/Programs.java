package rioja.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Runs the system's archivers, with a time that does not change from build to build. */
public final class Programs {
  static final long EPOCH_SECONDS = Archives.TIME.toEpochSecond(ZoneOffset.UTC);

  private Programs() {}

  /** Gives what the program printed, and refuses with its complaint if it fails. */
  public static String run(Object... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
    builder.environment().put("SOURCE_DATE_EPOCH", Long.toString(EPOCH_SECONDS));
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new RefusedException(Reason.UNAVAILABLE, command[0] + " failed: " + output.strip());
    }
    return output;
  }
}
