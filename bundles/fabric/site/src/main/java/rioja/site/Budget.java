package rioja.site;

import rioja.site.Draft.Board;
import rioja.site.Draft.IdRange;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Template;

/** Keeps runs and templates from making more of a small file than a board's heap can hold. */
final class Budget {
  static final int MOST_PARTS = 100_000;

  private final Faults faults;
  private long spent;

  Budget(Faults faults) {
    this.faults = faults;
  }

  void spend(int line, long parts) {
    spent += parts;
    if (spent > MOST_PARTS) {
      throw faults.fatal(
          line,
          "the site expands to more than the limit of "
              + MOST_PARTS
              + " parts (devices, links, connectors and unmanaged IDs)");
    }
  }

  /** Pays for the copy of a template that each chassis gets, and for checking the spare ones. */
  void spendOnExpansion(Draft draft) {
    for (Placement chassis : draft.chassis()) {
      spendOn(chassis.template(), chassis.line());
      spend(chassis.line(), chassis.unmanaged().stream().mapToLong(IdRange::size).sum());
    }
    draft.spareTemplates().forEach(template -> spendOn(template, template.line()));
  }

  private void spendOn(Template template, int line) {
    spend(line, 1L + template.parts().size() + template.traces().size());
    spend(line, template.bridges().size());
    for (Draft.Bay slot : template.slots().values()) {
      for (Board board : slot.boards()) {
        spend(line, 1L + board.parts().size() + board.links().size() + board.connectors().size());
      }
    }
  }
}
