package rioja.simulation;

import java.util.Optional;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;

/** What the decisions see of etcd: a term that only rises, and the view of that term's holder. */
public final class EtcdModel {
  private boolean up = true;
  private Term term = Term.NONE;
  private Optional<ChassisView> view = Optional.empty();

  public void setUp(boolean running) {
    up = running;
  }

  boolean up() {
    return up;
  }

  Term term() {
    return term;
  }

  Optional<ChassisView> view() {
    return view;
  }

  void record(Term taken, Optional<ChassisView> published) {
    term = term.max(taken);
    if (published.filter(each -> each.term().equals(term)).isPresent()) {
      view = published;
    }
  }
}
