package rioja.cnms.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.Topology;

/** Chassis with their routes, and the fibres that may carry data between them. */
public final class Network {
  /**
   * The way of packets from an endpoint to another chassis.
   *
   * @param chassis those that they enter, the first included
   */
  public record Journey(
      List<ChassisName> chassis,
      List<Ceiling.End> fibres,
      List<Interior.Entry> entries,
      boolean arrives) {}

  private final NavigableMap<ChassisName, Interior> chassis = new TreeMap<>();
  private final List<Topology.Trunk> fibres;
  private final Map<ChassisName, List<Ceiling.End>> ends = new HashMap<>();
  private final Map<PortRef, PortRef> peers = new HashMap<>();
  private final Map<PortRef, Interior> beyond = new HashMap<>();

  public Network(Collection<Interior> interiors, List<Topology.Trunk> fibres) {
    interiors.forEach(each -> chassis.put(each.name(), each));
    this.fibres = List.copyOf(fibres);
    for (Topology.Trunk fibre : fibres) {
      join(fibre.a(), fibre.b());
      join(fibre.b(), fibre.a());
    }
  }

  public Collection<Interior> chassis() {
    return Collections.unmodifiableCollection(chassis.values());
  }

  public Optional<Interior> find(ChassisName name) {
    return Optional.ofNullable(chassis.get(name));
  }

  public List<Topology.Trunk> fibres() {
    return fibres;
  }

  public List<Ceiling.End> ends(ChassisName name) {
    return ends.getOrDefault(name, List.of());
  }

  public Journey journey(DeviceName from, ChassisName to) {
    Interior at = chassis.get(from.chassis());
    PortRef ingress = at == null ? null : at.senders().get(from);
    List<ChassisName> entered = new ArrayList<>(List.of(from.chassis()));
    List<Ceiling.End> crossed = new ArrayList<>();
    List<Interior.Entry> entries = new ArrayList<>();
    while (at != null && ingress != null && crossed.size() <= peers.size()) {
      if (at.name().equals(to)) {
        return new Journey(entered, crossed, entries, true);
      }
      Interior.Passage passage = at.pass(ingress, to);
      entries.addAll(passage.entries());
      PortRef exit = passage.exit();
      if (exit == null || !peers.containsKey(exit)) {
        break;
      }
      ingress = peer(exit);
      at = beyond(exit);
      crossed.add(new Ceiling.End(exit, ingress));
      entered.add(at.name());
    }
    return new Journey(entered, crossed, entries, false);
  }

  /** For each chassis, those that one of its endpoints should reach and does not. */
  public NavigableMap<ChassisName, List<ChassisName>> unrouted(Demand demand) {
    NavigableMap<ChassisName, List<ChassisName>> unrouted = new TreeMap<>();
    for (ChassisName to : chassis.keySet()) {
      Ways ways = new Ways(this, to);
      for (Interior from : chassis.values()) {
        if (!from.name().equals(to) && !ways.serve(from, demand)) {
          unrouted.computeIfAbsent(from.name(), any -> new ArrayList<>()).add(to);
        }
      }
    }
    return unrouted;
  }

  boolean isFibre(PortRef port) {
    return peers.containsKey(port);
  }

  PortRef peer(PortRef bridge) {
    return Objects.requireNonNull(peers.get(bridge));
  }

  Interior beyond(PortRef bridge) {
    return Objects.requireNonNull(beyond.get(bridge));
  }

  private void join(PortRef near, PortRef far) {
    ends.computeIfAbsent(near.device().chassis(), any -> new ArrayList<>())
        .add(new Ceiling.End(near, far));
    peers.put(near, far);
    beyond.put(near, Objects.requireNonNull(chassis.get(far.device().chassis())));
  }
}
