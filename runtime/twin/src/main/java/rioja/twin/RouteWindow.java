package rioja.twin;

import java.util.function.IntUnaryOperator;

/** The standard pair of registers through which a table is reached: one selects an ID. */
final class RouteWindow {
  static final int SELECT = 0x70;
  static final int ENTRY = 0x74;

  /** The bits of the features register that announce the pair and its four-entry access. */
  static final int FEATURES = 0x300;

  private static final int FOUR_ENTRIES = 0x8000_0000;

  /** Stores the entry of one ID. */
  interface Writer {
    void write(int id, int entry);
  }

  private RouteWindow() {}

  static int read(int select, IntUnaryOperator entryOfId) {
    int value = 0;
    for (int i = 0; i < width(select); i++) {
      value |= entryOfId.applyAsInt((select + i) & 0xFFFF) << (8 * i);
    }
    return value;
  }

  static void write(int select, int value, Writer table) {
    for (int i = 0; i < width(select); i++) {
      table.write((select + i) & 0xFFFF, value >>> (8 * i) & 0xFF);
    }
  }

  private static int width(int select) {
    return (select & FOUR_ENTRIES) != 0 ? 4 : 1;
  }
}
