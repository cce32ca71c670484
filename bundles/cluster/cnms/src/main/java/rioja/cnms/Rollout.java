package rioja.cnms;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import rioja.cnms.plan.Ceiling;
import rioja.cnms.plan.PlanningException;
import rioja.cnms.plan.Target;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.region.RouteTask;

/**
 * Brings the chassis to their targets in rounds. In each, a chassis gets its whole target if that
 * closes no cycle with all that may be in force elsewhere, and otherwise only its removals.
 */
final class Rollout {
  private record Assignment(Envoy envoy, Target target, Grant grant) {}

  private final Basis basis;
  private final Grants grants;
  private final Map<Envoy, Target> pending = new LinkedHashMap<>();
  private final Map<Envoy, Optional<Term>> primaries = new LinkedHashMap<>();

  Rollout(Basis basis, Map<ChassisName, Target> targets, Collection<Envoy> envoys, Grants grants) {
    this.basis = basis;
    this.grants = grants;
    for (Envoy envoy : envoys) {
      Target target = targets.get(envoy.name());
      if (target != null && !isMet(envoy, target)) {
        pending.put(envoy, target);
        primaries.put(envoy, envoy.primary());
      }
    }
  }

  Basis basis() {
    return basis;
  }

  List<ChassisName> pending() {
    return pending.keySet().stream().map(Envoy::name).toList();
  }

  /** Whether the plan still fits the region, and no errand of it has failed. */
  boolean holds(Basis now) {
    return basis.digest().equals(now.digest())
        && primaries.keySet().stream()
            .allMatch(envoy -> envoy.answering() && envoy.primary().equals(primaries.get(envoy)));
  }

  /**
   * Sends the next round. The last one must have been confirmed.
   *
   * @return false if nothing is left to send
   * @throws PlanningException if what is left cannot be sent safely
   */
  boolean advance(Collection<Envoy> envoys, Surroundings surroundings) {
    if (pending.isEmpty()) {
      return false;
    }
    NavigableMap<ChassisName, Ceiling> ceilings = grants.held(envoys);
    List<Assignment> round = new ArrayList<>();
    for (Envoy envoy : List.copyOf(pending.keySet())) {
      next(envoy, ceilings).ifPresent(round::add);
    }
    if (round.isEmpty()) {
      throw new PlanningException("the charters of chassis that do not answer form a cycle");
    }
    grants.store(round.stream().map(Assignment::grant).toList());
    for (Assignment each : round) {
      RouteTask task =
          each.target().task(each.grant().version(), each.envoy().interior().orElseThrow());
      each.envoy().assign(surroundings, task, each.target().bounds());
    }
    return true;
  }

  private Optional<Assignment> next(Envoy envoy, Map<ChassisName, Ceiling> ceilings) {
    Target target = Objects.requireNonNull(pending.get(envoy));
    Ceiling held = grants.held(envoy);
    Ceiling raised = held.and(target.bounds());
    ceilings.put(envoy.name(), raised);
    if (raised.equals(held) || Ceiling.union(ceilings.values()).cycles().isEmpty()) {
      pending.remove(envoy);
      return Optional.of(new Assignment(envoy, target, grant(envoy, raised)));
    }
    ceilings.put(envoy.name(), held);
    return target.bounds().and(grants.outOfReach(envoy)).covers(held)
        ? Optional.empty()
        : Optional.of(new Assignment(envoy, target.within(held), grant(envoy, held)));
  }

  private Grant grant(Envoy envoy, Ceiling ceiling) {
    long last = Math.max(grants.of(envoy.name()).version(), envoy.charter().version());
    return new Grant(envoy.name(), last + 1, ceiling);
  }

  private boolean isMet(Envoy envoy, Target target) {
    Grant grant = grants.of(envoy.name());
    return grant.version() == envoy.charter().version()
        && grant.ceiling().equals(target.bounds().and(grants.outOfReach(envoy)))
        && target.isMetBy(envoy.charter(), envoy.interior().orElseThrow());
  }
}
