package rioja.twin;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** 256 table entries for each ingress port, stored once for as long as the ports agree. */
final class RoutePage {
  static final int ENTRIES = 256;

  private final int ports;
  private final int resetValue;

  /** Null for an entry never written; else one value for all ports, or one for each. */
  private final int[] @Nullable [] entries = new int[ENTRIES][];

  RoutePage(int ports, int resetValue) {
    this.ports = ports;
    this.resetValue = resetValue;
  }

  int get(int ingress, int entry) {
    int[] values = entries[entry];
    return values == null ? resetValue : values[values.length == 1 ? 0 : ingress];
  }

  void set(int ingress, int entry, int value) {
    if (ingress == Switch.ALL_PORTS) {
      entries[entry] = new int[] {value};
      return;
    }
    int[] values = new int[ports];
    Arrays.setAll(values, port -> port == ingress ? value : get(port, entry));
    entries[entry] = values;
  }

  void clear() {
    Arrays.fill(entries, null);
  }
}
