package rioja.cli.topology;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rioja.cli.topology.Snapshot.Position;
import rioja.fabric.DeviceName;
import rioja.fabric.SlotName;

/**
 * Places chassis one below another. Each has a row of its own endpoints, a row of its switches, and
 * a column for each slot.
 */
final class Layout {
  static final int MARGIN = 20;
  static final int LINE = 14;
  private static final int LETTER = 7;
  private static final int DEVICE_HEIGHT = 34;
  private static final int GAP = 8;
  private static final int ROW_GAP = 70;
  private static final int LEAST_LETTERS = 12;

  record Box(int x, int y, int width, int height) {
    int right() {
      return x + width;
    }

    int bottom() {
      return y + height;
    }

    int centre() {
      return x + width / 2;
    }

    int middle() {
      return y + height / 2;
    }
  }

  /** A chassis or a slot. */
  record Frame(String title, Box box) {}

  final List<Frame> frames = new ArrayList<>();
  final Map<DeviceName, Box> devices = new LinkedHashMap<>();
  private final int deviceWidth;
  private final int width;
  private int bottom = MARGIN;

  Layout(Snapshot snapshot) {
    int letters =
        snapshot.positions().mapToInt(each -> each.name().device().length()).max().orElse(0);
    deviceWidth = Math.max(letters, LEAST_LETTERS) * LETTER + GAP;
    List<Shelf> shelves = Shelf.of(snapshot);
    int columns =
        shelves.stream()
            .flatMap(
                each -> Stream.of(each.nodes().size(), each.switches().size(), each.slots().size()))
            .reduce(2, Math::max);
    width = columns * (deviceWidth + 2 * MARGIN);
    shelves.forEach(this::place);
  }

  /** The right edge of every chassis. */
  int right() {
    return MARGIN + width;
  }

  int bottom() {
    return bottom;
  }

  private void place(Shelf shelf) {
    int top = bottom;
    int slotsFrom = frames.size();
    int y = row(shelf.switches(), row(shelf.nodes(), top + 2 * LINE));
    int end = y - ROW_GAP;
    int column = 0;
    for (Map.Entry<SlotName, List<Position>> slot : shelf.slots().entrySet()) {
      int x = left(column++, shelf.slots().size());
      int next = y + GAP;
      for (Position device : slot.getValue()) {
        devices.put(device.name(), new Box(x, next, deviceWidth, DEVICE_HEIGHT));
        next += DEVICE_HEIGHT + GAP;
      }
      Box card = new Box(x - 2 * GAP, y, deviceWidth + 3 * GAP, next + LINE - y);
      frames.add(new Frame(slot.getKey().text(), card));
      end = Math.max(end, card.bottom());
    }
    Box whole = new Box(MARGIN, top, width, Math.max(end, top) + 2 * LINE - top);
    frames.add(slotsFrom, new Frame(shelf.title(), whole));
    bottom = whole.bottom() + MARGIN;
  }

  /** Gives the top of the next row. */
  private int row(List<Position> row, int y) {
    for (int i = 0; i < row.size(); i++) {
      devices.put(row.get(i).name(), new Box(left(i, row.size()), y, deviceWidth, DEVICE_HEIGHT));
    }
    return row.isEmpty() ? y : y + DEVICE_HEIGHT + ROW_GAP;
  }

  private int left(int column, int columns) {
    return MARGIN + width * (2 * column + 1) / (2 * columns) - deviceWidth / 2;
  }
}
