package rioja.overlay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.network.Pins;
import rioja.fabric.routing.Turn;

/**
 * One entry of one ingress port's table.
 *
 * @param id for another chassis with 16-bit IDs, the one with the low byte 0
 */
public record Cell(PortRef ingress, DeviceId id, boolean remote) implements Comparable<Cell> {
  private static final Comparator<Cell> ORDER =
      Comparator.comparing(Cell::ingress).thenComparing(Cell::id).thenComparing(Cell::remote);

  /** Each of these entries, with its exit. */
  public static Map<Cell, Integer> unpack(List<Pins> pins) {
    Map<Cell, Integer> exits = new LinkedHashMap<>();
    for (Pins each : pins) {
      each.local().forEach(id -> exits.put(new Cell(each.ingress(), id, false), each.port()));
      each.remote().forEach(id -> exits.put(new Cell(each.ingress(), id, true), each.port()));
    }
    return exits;
  }

  /** The same entries always give equal pins. */
  public static List<Pins> pack(Map<Cell, Integer> exits) {
    Map<Turn, List<Cell>> groups = new LinkedHashMap<>();
    new TreeMap<>(exits)
        .forEach(
            (cell, port) ->
                groups.computeIfAbsent(cell.turnTo(port), any -> new ArrayList<>()).add(cell));
    List<Pins> pins = new ArrayList<>();
    groups.forEach(
        (turn, cells) ->
            pins.add(
                new Pins(
                    turn.at().port(turn.in()), turn.out(), ids(cells, false), ids(cells, true))));
    return pins;
  }

  public DeviceName at() {
    return ingress.device();
  }

  public Turn turnTo(int port) {
    return new Turn(at(), ingress.number(), port);
  }

  /** The entry that the same packets meet at another port of the chassis. */
  public Cell movedTo(PortRef other) {
    return new Cell(other, id, remote);
  }

  @Override
  public int compareTo(Cell other) {
    return ORDER.compare(this, other);
  }

  private static List<DeviceId> ids(List<Cell> cells, boolean remote) {
    return cells.stream().filter(cell -> cell.remote == remote).map(Cell::id).toList();
  }
}
