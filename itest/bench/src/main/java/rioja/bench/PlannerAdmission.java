package rioja.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.book.Edit;
import rioja.networks.book.Holding;
import rioja.networks.book.Shelf;
import rioja.networks.plan.Atlas;
import rioja.networks.plan.Brief;
import rioja.networks.plan.Layout;
import rioja.networks.plan.Planner;
import rioja.overlay.Cell;

/** Rioja's own planner and books, used as a CNMS uses them. */
final class PlannerAdmission implements Admission {
  private final Atlas atlas;
  private final Shelf shelf = new Shelf(new MemoryStore(), () -> {});
  private final Map<Cell, Integer> entries = new HashMap<>();

  PlannerAdmission(Atlas atlas) {
    this.atlas = atlas;
  }

  @Override
  public boolean admit(NetworkSpec network) {
    Edit edit = shelf.edit(network.name());
    Planner planner = new Planner(atlas, edit::book, Brief.of(network));
    Layout layout = planner.best();
    if (planner.refusal(layout).isPresent()) {
      return false;
    }
    Holding holding = layout.hold(network, false, null, planner.condition(layout));
    edit.setLive(holding);
    if (edit.commit(List.of()).isEmpty()) {
      throw new IllegalStateException("the books did not take " + network.name());
    }
    holding.shares().values().forEach(share -> entries.putAll(Cell.unpack(share.pins())));
    return true;
  }

  @Override
  public Map<Cell, Integer> entries() {
    return entries;
  }
}
