package rioja.cnms;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionState;
import rioja.cnms.plan.Ceiling;
import rioja.cnms.plan.Interior;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.routing.Topology;

/**
 * Decides when to plan: not for a change that the chassis have met by themselves, and not in vain.
 */
final class Cues {
  /** Lets both ends of a fibre report. */
  private static final long GATHER_MILLIS = 100;

  /** An engine keeps what is installed, so a region that is starting balances better as a whole. */
  private static final long COLD_GATHER_MILLIS = 2000;

  private static final int ATTEMPTS = 3;

  /** All that can make one plan differ from the last, but the installed routes. */
  private record Situation(
      Basis basis, List<Topology> topologies, List<Optional<Term>> primaries) {}

  private @Nullable Situation tried;
  private int attempts;
  private String gathering = "";
  private long dueMillis = Long.MAX_VALUE;

  /** When the next plan is due, or never. */
  long dueMillis(Picture picture, Collection<Envoy> envoys, Grants grants, long now) {
    Basis basis = picture.basis(picture.orders());
    boolean called =
        !grants.serve(basis, picture)
            || envoys.stream().anyMatch(envoy -> outOfStep(envoy, picture, grants))
            || picture.lacksRoutes();
    if (!called) {
      tried = null;
    }
    if (!called || (attempts >= ATTEMPTS && situation(picture, envoys).equals(tried))) {
      dueMillis = Long.MAX_VALUE;
    } else if (!isStarting(picture)) {
      dueMillis = Math.min(dueMillis, now + GATHER_MILLIS);
    } else if (dueMillis == Long.MAX_VALUE || !gathering.equals(basis.digest())) {
      dueMillis = now + COLD_GATHER_MILLIS;
      gathering = basis.digest();
    }
    return dueMillis;
  }

  /** Notes a plan. One that changes nothing is not worth making again. */
  void planned(Picture picture, Collection<Envoy> envoys, boolean changes) {
    Situation now = situation(picture, envoys);
    attempts = now.equals(tried) ? attempts + 1 : 1;
    attempts = changes ? attempts : ATTEMPTS;
    tried = now;
    dueMillis = Long.MAX_VALUE;
  }

  /** Whether a plan is called for and was tried in vain. Holds only while none is due. */
  boolean gaveUp() {
    return tried != null;
  }

  /** Allows a plan that was given up, as after a change of engine. */
  void reset() {
    tried = null;
  }

  private static boolean outOfStep(Envoy envoy, Picture picture, Grants grants) {
    Set<PortRef> usable =
        picture.network().ends(envoy.name()).stream()
            .map(Ceiling.End::port)
            .collect(Collectors.toSet());
    return envoy.answering()
        && (envoy.charter().version() != grants.of(envoy.name()).version()
            || !usable.equals(Set.copyOf(envoy.charter().fibres())));
  }

  private static boolean isStarting(Picture picture) {
    Collection<RegionState.Fibre.State> states = picture.fibres().values();
    return !picture.silent().isEmpty()
        && states.contains(RegionState.Fibre.State.IDENTIFIED)
        && !states.contains(RegionState.Fibre.State.OPEN);
  }

  private static Situation situation(Picture picture, Collection<Envoy> envoys) {
    return new Situation(
        picture.basis(picture.orders()),
        picture.network().chassis().stream().map(Interior::topology).toList(),
        envoys.stream().map(Envoy::primary).toList());
  }
}
