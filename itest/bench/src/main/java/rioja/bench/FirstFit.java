package rioja.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rioja.fabric.DeviceName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.plan.Atlas;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;

/**
 * The peer of Rioja's planner. Of the shortest paths that the tables allow a flow, it takes the
 * first that has room. It books links as Rioja does, and knows no price.
 */
final class FirstFit implements Admission {
  private record Pair(DeviceName from, DeviceName to) {}

  private final Atlas atlas;
  private final ShortestPaths paths;
  private final boolean detours;
  private final Map<PortRef, Long> reserved = new HashMap<>();
  private ShortestPaths.Held held = new ShortestPaths.Held(Map.of(), Map.of());

  /** With {@code detours}, it goes on to longer paths if none of the shortest has room. */
  FirstFit(Atlas atlas, boolean detours) {
    this.atlas = atlas;
    this.detours = detours;
    paths = new ShortestPaths(atlas);
  }

  @Override
  public boolean admit(NetworkSpec network) {
    Draft draft = new Draft(network.bandwidth().bitsPerSecond());
    for (DeviceName from : network.members()) {
      for (DeviceName to : network.members()) {
        if (!from.equals(to) && !draft.place(new Pair(from, to))) {
          return false;
        }
      }
    }
    held = draft.tables;
    draft.users.forEach((link, pairs) -> reserved.merge(link, draft.need(pairs), Long::sum));
    return true;
  }

  @Override
  public Map<Cell, Integer> entries() {
    return held.exits();
  }

  /** A network that is not whole yet. */
  private final class Draft {
    private final long bitsPerSecond;
    private final Map<PortRef, List<Pair>> users = new HashMap<>();
    private final ShortestPaths.Held tables =
        new ShortestPaths.Held(new HashMap<>(held.exits()), new HashMap<>(held.turns()));

    Draft(long bitsPerSecond) {
      this.bitsPerSecond = bitsPerSecond;
    }

    boolean place(Pair pair) {
      PortRef attachment = atlas.station(pair.from()).orElseThrow().port();
      Terrain.Way entrance = paths.way(attachment);
      Terrain.Station receiver = atlas.station(pair.to()).orElseThrow();
      Optional<List<ShortestPaths.Hop>> path =
          paths
              .find(tables, attachment, receiver, way -> hasRoom(way.port(), way.mode(), pair))
              .filter(any -> hasRoom(entrance.peer(), entrance.mode(), pair))
              .filter(found -> detours || found.size() <= fewestHops(attachment, receiver));
      path.ifPresent(
          hops -> {
            use(entrance.peer(), pair);
            for (ShortestPaths.Hop hop : hops) {
              use(hop.exit().port(), pair);
              tables.exits().put(hop.cell(), hop.exit().port().number());
              tables.turns().put(hop.cell().at().chassis(), hop.turns());
            }
          });
      return path.isPresent();
    }

    private int fewestHops(PortRef attachment, Terrain.Station receiver) {
      return paths
          .find(tables, attachment, receiver, any -> true)
          .map(List::size)
          .orElse(Integer.MAX_VALUE);
    }

    private void use(PortRef link, Pair pair) {
      users.computeIfAbsent(link, any -> new ArrayList<>()).add(pair);
    }

    private boolean hasRoom(PortRef link, LinkMode mode, Pair pair) {
      List<Pair> all = new ArrayList<>(users.getOrDefault(link, List.of()));
      all.add(pair);
      return reserved.getOrDefault(link, 0L) + need(all) <= Bandwidth.of(mode).bitsPerSecond();
    }

    private long need(List<Pair> pairs) {
      return bitsPerSecond
          * Math.min(
              pairs.stream().map(Pair::from).distinct().count(),
              pairs.stream().map(Pair::to).distinct().count());
    }
  }
}
