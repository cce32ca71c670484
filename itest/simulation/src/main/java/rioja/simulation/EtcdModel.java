package rioja.simulation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;

/**
 * What the decisions see of etcd: for each chassis a term that only rises, and the view of that
 * term's holder.
 */
public final class EtcdModel {
  private final Map<ChassisName, Term> terms = new HashMap<>();
  private final Map<ChassisName, ChassisView> views = new HashMap<>();
  private final Set<ChassisName> cutOff = new HashSet<>();
  private boolean up = true;

  public void setUp(boolean running) {
    up = running;
  }

  /** Stops or starts the cluster of one region alone. */
  public void setUp(Set<ChassisName> region, boolean running) {
    cutOff.removeAll(region);
    cutOff.addAll(running ? Set.of() : region);
  }

  public boolean serves(ChassisName chassis) {
    return up && !cutOff.contains(chassis);
  }

  /** Loses all that one region's cluster held. */
  public void empty(Set<ChassisName> region) {
    terms.keySet().removeAll(region);
    views.keySet().removeAll(region);
  }

  public Term term(ChassisName chassis) {
    return terms.getOrDefault(chassis, Term.NONE);
  }

  public Optional<ChassisView> view(ChassisName chassis) {
    return Optional.ofNullable(views.get(chassis));
  }

  void record(ChassisName chassis, Term taken, Optional<ChassisView> published) {
    Term term = terms.merge(chassis, taken, Term::max);
    published.filter(each -> each.term().equals(term)).ifPresent(each -> views.put(chassis, each));
  }
}
