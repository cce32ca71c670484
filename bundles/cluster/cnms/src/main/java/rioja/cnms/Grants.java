package rioja.cnms;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rioja.cnms.plan.Ceiling;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortView;

/** The records from which a successor starts. The union of their ceilings never has a cycle. */
final class Grants {
  private final Surroundings surroundings;
  private final NavigableMap<ChassisName, Grant> grants = new TreeMap<>();
  private @Nullable Basis basis;

  Grants(List<Grant> stored, Optional<Basis> basis, Surroundings surroundings) {
    this.surroundings = surroundings;
    this.basis = basis.orElse(null);
    stored.forEach(grant -> grants.put(grant.chassis(), grant));
  }

  Grant of(ChassisName chassis) {
    return grants.getOrDefault(chassis, new Grant(chassis, 0, Ceiling.NONE));
  }

  /** Whether the last plan was finished, and made for the region as it stands. */
  boolean serve(Basis now, Picture picture) {
    return basis == null
        ? grants.isEmpty() && picture.network().fibres().isEmpty()
        : basis.serves(now);
  }

  /** The most that may be in force in each chassis, including those that have left the site. */
  NavigableMap<ChassisName, Ceiling> held(Collection<Envoy> envoys) {
    NavigableMap<ChassisName, Ceiling> held = new TreeMap<>();
    grants.forEach((chassis, grant) -> held.put(chassis, grant.ceiling()));
    envoys.forEach(envoy -> held.put(envoy.name(), held(envoy)));
    return held;
  }

  /** What the record allows, and what the view shows in case the record was lost. */
  Ceiling held(Envoy envoy) {
    Ceiling recorded = of(envoy.name()).ceiling();
    List<PortRef> known = recorded.ports();
    List<Ceiling.End> others =
        envoy.charter().fibres().stream()
            .filter(port -> !known.contains(port))
            .flatMap(
                port ->
                    envoy
                        .port(port)
                        .map(PortView::peer)
                        .map(peer -> new Ceiling.End(port, peer))
                        .stream())
            .toList();
    return recorded.and(new Ceiling(others, envoy.charter().transits()));
  }

  /** The part that lies on switches that the chassis's manager cannot reach, and so cannot shut. */
  Ceiling outOfReach(Envoy envoy) {
    return held(envoy).among(end -> envoy.port(end.port()).isEmpty());
  }

  void store(List<Grant> changed) {
    if (!changed.isEmpty()) {
      surroundings.store(changed);
      basis = null;
      changed.forEach(grant -> grants.put(grant.chassis(), grant));
    }
  }

  /**
   * Records that a plan is in force, and forgets the chassis to which no member has a fibre any
   * more.
   */
  void conclude(Basis done, Set<ChassisName> members) {
    Set<ChassisName> needed = new HashSet<>(members);
    members.forEach(
        member ->
            of(member)
                .ceiling()
                .fibres()
                .forEach(end -> needed.add(end.peer().device().chassis())));
    List<ChassisName> gone =
        grants.keySet().stream().filter(name -> !needed.contains(name)).toList();
    if (!done.equals(basis) || !gone.isEmpty()) {
      surroundings.conclude(done, gone);
      basis = done;
      gone.forEach(grants::remove);
    }
  }
}
