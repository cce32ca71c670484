package rioja.overlay;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.region.Crossing;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Turn;

/** One chassis without its networks: the links that carry data, and the ordinary routes. */
public final class Terrain {
  /** What lies beyond a port. */
  public enum Face {
    ENDPOINT,
    TRUNK,
    /** Another chassis of the region. */
    FIBRE,
    /** Another region. */
    GATEWAY
  }

  /** A link that carries data, seen from a switch. */
  public record Way(PortRef port, PortRef peer, Face face, LinkMode mode) {}

  /** An endpoint that is routed, and the switch port that leads to it. */
  public record Station(DeviceName name, DeviceId id, PortRef port) {}

  private final ChassisView view;
  private final Gazetteer gazetteer;
  private final Map<PortRef, Way> ways = new LinkedHashMap<>();
  private final Map<DeviceName, List<Way>> exits = new HashMap<>();
  private final Map<DeviceName, Station> stations = new HashMap<>();
  private final Map<PortRef, DeviceId> ids = new HashMap<>();
  private final Map<ChassisName, Set<PortRef>> outlets = new HashMap<>();
  private @Nullable Turns turns;

  public Terrain(ChassisView view, Gazetteer gazetteer) {
    this.view = view;
    this.gazetteer = gazetteer;
    Set<DeviceName> endpoints =
        view.nodes().stream().map(NodeView::name).collect(Collectors.toSet());
    view.ports().forEach(port -> survey(port, endpoints));
    for (NodeView node : view.nodes()) {
      PortRef port = node.attachment();
      if (port != null && ways.containsKey(port)) {
        stations.put(node.name(), new Station(node.name(), node.id(), port));
        ids.put(port, node.id());
      }
    }
    for (Crossing crossing : view.bridging().charter().crossings()) {
      outlets.put(
          crossing.to(),
          crossing.outlets().stream().map(Crossing.Outlet::port).collect(Collectors.toSet()));
    }
  }

  public ChassisView view() {
    return view;
  }

  public Gazetteer gazetteer() {
    return gazetteer;
  }

  public Optional<Way> way(PortRef port) {
    return Optional.ofNullable(ways.get(port));
  }

  public Collection<Way> ways() {
    return Collections.unmodifiableCollection(ways.values());
  }

  /** The ways from a switch to others. */
  public List<Way> exits(DeviceName at) {
    return exits.getOrDefault(at, List.of());
  }

  public Optional<Station> station(DeviceName endpoint) {
    return Optional.ofNullable(stations.get(endpoint));
  }

  /** The exit that an entry has without any network. Nothing comes in from another region. */
  public OptionalInt ordinaryExit(Cell cell) {
    if (gazetteer.gateway(cell.ingress()).isPresent()) {
      return OptionalInt.empty();
    }
    if (cell.remote()) {
      return gazetteer
          .ownerOf(cell)
          .map(to -> view.bridging().routes().exit(cell.ingress(), to))
          .orElse(OptionalInt.empty());
    }
    Integer port = view.routes().exits().get(new RouteTables.Entry(cell.at(), cell.id()));
    return port == null ? OptionalInt.empty() : OptionalInt.of(port);
  }

  /** Whether a network can hold an entry to this exit. A switch with one table keeps its own. */
  public boolean allows(Cell cell, Way exit) {
    boolean fits =
        switch (exit.face()) {
          case ENDPOINT -> !cell.remote() && cell.id().equals(ids.get(exit.port()));
          case TRUNK -> true;
          case FIBRE, GATEWAY -> gazetteer.ownerOf(cell).isPresent();
        };
    return fits
        && !exit.port().equals(cell.ingress())
        && (!gazetteer.isFlat(cell.at())
            || ordinaryExit(cell).equals(OptionalInt.of(exit.port().number())));
  }

  /** Whether ordinary packets for an entry's chassis are carried on beyond a fibre. */
  public boolean isOutlet(Cell cell, PortRef fibre) {
    return gazetteer.ownerOf(cell).map(outlets::get).filter(all -> all.contains(fibre)).isPresent();
  }

  /** Whether its manager still works under a charter that it read from the switches. */
  public boolean awaitsCharter() {
    return view.bridging().charter().version() == 0;
  }

  /** The turns of the ordinary routes. */
  public Turns turns() {
    if (turns == null) {
      turns = Turns.none(this, gazetteer).assuming(ordinaryTurns());
    }
    return turns;
  }

  private Set<Turn> ordinaryTurns() {
    Set<Turn> all = new HashSet<>();
    view.routes()
        .exits()
        .forEach(
            (entry, port) -> {
              for (Way in : exits(entry.at())) {
                if (in.face() == Face.FIBRE
                    || (in.face() == Face.TRUNK && sends(in.peer(), entry.destination()))) {
                  all.add(new Turn(entry.at(), in.port().number(), port));
                }
              }
            });
    view.bridging()
        .routes()
        .forEach((in, to, out) -> all.add(new Turn(in.device(), in.number(), out)));
    return all;
  }

  private boolean sends(PortRef exit, DeviceId id) {
    return view.routes().exit(exit.device(), id).filter(exit::equals).isPresent();
  }

  private void survey(PortView port, Set<DeviceName> endpoints) {
    PortRef peer = port.peer();
    LinkMode mode = port.mode();
    if (port.carriesData() && peer != null && mode != null) {
      Way way = new Way(port.port(), peer, face(port.port(), peer, endpoints), mode);
      ways.put(way.port(), way);
      if (way.face() != Face.ENDPOINT) {
        exits.computeIfAbsent(way.port().device(), any -> new ArrayList<>()).add(way);
      }
    }
  }

  private Face face(PortRef port, PortRef peer, Set<DeviceName> endpoints) {
    if (peer.device().chassis().equals(view.chassis())) {
      return endpoints.contains(peer.device()) ? Face.ENDPOINT : Face.TRUNK;
    }
    return gazetteer.gateway(port).isPresent() ? Face.GATEWAY : Face.FIBRE;
  }
}
