package rioja.fabric.site;

import java.util.List;
import java.util.stream.Collectors;
import rioja.platform.RefusedException;

/** A site file is wrong. The message has a line for each fault: {@code file:line: cause}. */
public final class InvalidSiteException extends RefusedException {
  private static final long serialVersionUID = 1L;

  /** One fault. Lines count from 1. */
  public record Fault(String file, int line, String cause) {
    @Override
    public String toString() {
      return file + ":" + line + ": " + cause;
    }
  }

  private final transient List<Fault> faults;

  public InvalidSiteException(List<Fault> faults) {
    super(Reason.BAD_INPUT, faults.stream().map(Fault::toString).collect(Collectors.joining("\n")));
    this.faults = List.copyOf(faults);
  }

  public List<Fault> faults() {
    return faults;
  }
}
