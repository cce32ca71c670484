package rioja.fabric.routing;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/**
 * One chassis's routes to the others: an exit for each ingress port and chassis, shared by all of
 * that chassis's IDs. On a switch with one table, the ingress ports that have an exit agree on it.
 */
public final class RemoteRoutes {
  public static final RemoteRoutes EMPTY = new Builder(List.of()).build();

  private static final byte NONE = -1;

  /** The chassis for which packets from one ingress port leave by one port. */
  public record Route(PortRef ingress, int port, List<ChassisName> chassis) {
    public Route {
      chassis = List.copyOf(chassis);
    }
  }

  /** Is shown entries one by one, since a large region has millions. */
  public interface Visitor {
    void visit(PortRef ingress, ChassisName to, int port);
  }

  private final List<ChassisName> columns;
  private final Map<ChassisName, Integer> columnOf;
  private final SortedMap<PortRef, byte[]> rows;

  private RemoteRoutes(Builder built) {
    columns = built.columns;
    columnOf = built.columnOf;
    rows = built.rows;
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static RemoteRoutes of(List<Route> routes) {
    Builder builder =
        new Builder(routes.stream().flatMap(each -> each.chassis().stream()).distinct().toList());
    routes.forEach(
        each -> each.chassis().forEach(to -> builder.put(each.ingress(), to, each.port())));
    return builder.build();
  }

  public OptionalInt exit(PortRef ingress, ChassisName to) {
    byte[] row = rows.get(ingress);
    Integer column = columnOf.get(to);
    return row == null || column == null || row[column] == NONE
        ? OptionalInt.empty()
        : OptionalInt.of(Byte.toUnsignedInt(row[column]));
  }

  /** Visits the entries by ingress port. */
  public void forEach(Visitor visitor) {
    rows.forEach(
        (ingress, row) -> {
          for (int column = 0; column < row.length; column++) {
            if (row[column] != NONE) {
              visitor.visit(ingress, columns.get(column), Byte.toUnsignedInt(row[column]));
            }
          }
        });
  }

  /** All routes, by ingress port, exit and name: the form in which they are stored and served. */
  @JsonValue
  public List<Route> routes() {
    Map<PortRef, Map<Integer, List<ChassisName>>> grouped = new TreeMap<>();
    forEach(
        (ingress, to, port) ->
            grouped
                .computeIfAbsent(ingress, each -> new TreeMap<>())
                .computeIfAbsent(port, each -> new ArrayList<>())
                .add(to));
    List<Route> routes = new ArrayList<>();
    grouped.forEach(
        (ingress, exits) ->
            exits.forEach(
                (port, chassis) -> {
                  Collections.sort(chassis);
                  routes.add(new Route(ingress, port, chassis));
                }));
    return routes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof RemoteRoutes that && routes().equals(that.routes()));
  }

  @Override
  public int hashCode() {
    return routes().hashCode();
  }

  @Override
  public String toString() {
    return routes().toString();
  }

  /** Collects routes. It is spent once it has built them. */
  public static final class Builder {
    private final List<ChassisName> columns;
    private final Map<ChassisName, Integer> columnOf = new HashMap<>();
    private SortedMap<PortRef, byte[]> rows = new TreeMap<>();

    // Routes mostly come port by port, which spares a search for each.
    private @Nullable PortRef lastIngress;
    private byte[] lastRow = {};

    /** For routes to any of these chassis. */
    public Builder(List<ChassisName> destinations) {
      columns = List.copyOf(destinations);
      columns.forEach(name -> columnOf.put(name, columnOf.size()));
    }

    public Builder put(PortRef ingress, ChassisName to, int port) {
      Integer column = columnOf.get(to);
      if (column == null || port < 0 || port >= Byte.toUnsignedInt(NONE)) {
        throw new IllegalArgumentException("no route to " + to + " can leave by port " + port);
      }
      if (!ingress.equals(lastIngress)) {
        lastRow = rows.computeIfAbsent(ingress, each -> emptyRow());
        lastIngress = ingress;
      }
      lastRow[column] = (byte) port;
      return this;
    }

    public RemoteRoutes build() {
      RemoteRoutes built = new RemoteRoutes(this);
      rows = Collections.emptySortedMap();
      lastIngress = null;
      return built;
    }

    private byte[] emptyRow() {
      byte[] row = new byte[columns.size()];
      Arrays.fill(row, NONE);
      return row;
    }
  }
}
