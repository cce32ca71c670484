package rioja.lab.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Tells one process from every other that has had or will have its ID. It uses the kernel's own
 * count of ticks, because the start time that Java reports moves when the clock is set.
 */
public record ProcessIdentity(long pid, String boot, long startTicks) {
  private static final int STATE = 0;
  private static final int START_TIME = 19;

  /** The identity of a process, unless it has ended. */
  public static Optional<ProcessIdentity> of(long pid) {
    try {
      String stat = Files.readString(Path.of("/proc", Long.toString(pid), "stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      String boot = Files.readAllLines(Path.of("/proc/sys/kernel/random/boot_id")).get(0);
      return fields[STATE].equals("Z")
          ? Optional.empty()
          : Optional.of(new ProcessIdentity(pid, boot, Long.parseLong(fields[START_TIME])));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  public boolean alive() {
    return of(pid).equals(Optional.of(this));
  }

  /** A handle on this very process, which Java checks again before it sends a signal. */
  public Optional<ProcessHandle> handle() {
    return ProcessHandle.of(pid).filter(handle -> alive());
  }
}
