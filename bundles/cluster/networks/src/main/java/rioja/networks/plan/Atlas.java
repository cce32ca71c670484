package rioja.networks.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.Turn;
import rioja.networks.book.Book;
import rioja.overlay.Gazetteer;
import rioja.overlay.Terrain;
import rioja.overlay.Turns;

/** The chassis that one builder plans on. What it works out lasts until their views change. */
public final class Atlas {
  private record Taken(Book book, long turnChanges, Turns turns) {}

  private final Gazetteer gazetteer;
  private final Set<ChassisName> home;
  private final Set<ChassisName> unmanaged;
  private final Map<ChassisName, Terrain> terrains = new TreeMap<>();
  private final Map<ChassisName, Taken> taken = new HashMap<>();

  /**
   * Takes over what it can from the last one.
   *
   * @param home the chassis of this region
   * @param unmanaged those that have no primary, whose tables cannot change
   */
  public Atlas(
      Gazetteer gazetteer,
      Set<ChassisName> home,
      List<ChassisView> views,
      Set<ChassisName> unmanaged,
      Optional<Atlas> last) {
    this.gazetteer = gazetteer;
    this.home = Set.copyOf(home);
    this.unmanaged = Set.copyOf(unmanaged);
    for (ChassisView view : views) {
      ChassisName name = view.chassis();
      Optional<Terrain> same =
          last.filter(each -> each.gazetteer.equals(gazetteer))
              .flatMap(each -> each.terrain(name))
              .filter(each -> each.view().equals(view));
      terrains.put(name, same.orElseGet(() -> new Terrain(view, gazetteer)));
      same.flatMap(any -> last)
          .map(each -> each.taken.get(name))
          .ifPresent(known -> taken.put(name, known));
    }
  }

  public Gazetteer gazetteer() {
    return gazetteer;
  }

  public Set<ChassisName> home() {
    return home;
  }

  public boolean isHome(DeviceName device) {
    return home.contains(device.chassis());
  }

  public Set<ChassisName> unmanaged() {
    return unmanaged;
  }

  public Map<ChassisName, Terrain> terrains() {
    return Collections.unmodifiableMap(terrains);
  }

  public Optional<Terrain> terrain(ChassisName chassis) {
    return Optional.ofNullable(terrains.get(chassis));
  }

  public Optional<Terrain.Station> station(DeviceName endpoint) {
    return terrain(endpoint.chassis()).flatMap(each -> each.station(endpoint));
  }

  Terrain at(PortRef port) {
    return requireNonNull(terrains.get(port.device().chassis()));
  }

  public Optional<Terrain.Way> way(PortRef port) {
    return terrain(port.device().chassis()).flatMap(each -> each.way(port));
  }

  /** The turns of the ordinary routes and of every network. */
  Turns turns(Terrain terrain, Book book) {
    Taken known = taken.get(terrain.view().chassis());
    if (known == null || !known.book().equals(book) || known.turnChanges() != book.turnChanges()) {
      known = new Taken(book, book.turnChanges(), adding(terrain, book.turns()));
      taken.put(terrain.view().chassis(), known);
    }
    return known.turns();
  }

  /** A turn that is no longer safe is not in the switches either. */
  static Turns adding(Terrain terrain, Collection<Turn> turns) {
    Turns all = terrain.turns();
    for (Turn turn : turns) {
      all = all.with(turn).orElse(all);
    }
    return all;
  }

  /** For each switch, the least that it can cost to get to one of these and on. */
  Map<DeviceName, Integer> distances(Map<DeviceName, Integer> goals) {
    Map<DeviceName, Integer> distances = new HashMap<>(goals);
    Queue<DeviceName> open = new ArrayDeque<>(goals.keySet());
    for (DeviceName at = open.poll(); at != null; at = open.poll()) {
      int further = requireNonNull(distances.get(at)) + 1;
      for (Terrain.Way way : at(at.port(0)).exits(at)) {
        DeviceName next = way.peer().device();
        if (way(way.peer()).isPresent()
            && further < distances.getOrDefault(next, Integer.MAX_VALUE)) {
          distances.put(next, further);
          open.add(next);
        }
      }
    }
    return distances;
  }
}
