package rioja.cli.install;

import org.jspecify.annotations.Nullable;
import rioja.cli.Table;

/**
 * The result of one of the doctor's checks.
 *
 * @param remedy null if all is well
 */
record Finding(String check, boolean ok, String found, @Nullable String remedy) {
  static Finding good(String check, String found) {
    return new Finding(check, true, found, null);
  }

  static Finding bad(String check, String found, String remedy) {
    return new Finding(check, false, found, remedy);
  }

  @Override
  public String toString() {
    String line = "%-4s  %-12s  %s".formatted(ok ? "ok" : "FAIL", check, Table.printable(found));
    return ok ? line : line + "\n" + " ".repeat(20) + "To mend: " + remedy;
  }
}
