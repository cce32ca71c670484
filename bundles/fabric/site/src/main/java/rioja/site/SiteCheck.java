package rioja.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rioja.site.Draft.Fibre;
import rioja.site.Draft.Lead;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Region;

/**
 * Checks what lies between chassis, and runs the other checks, each once what it rests on holds.
 */
final class SiteCheck {
  private final Draft draft;
  private final Faults faults;
  private final Map<String, Placement> chassis = new LinkedHashMap<>();
  private final Map<String, List<Lead>> fibreEnds = new HashMap<>();

  private SiteCheck(Draft draft, Faults faults) {
    this.draft = draft;
    this.faults = faults;
  }

  static void run(Draft draft, Faults faults) {
    if (draft.chassis().isEmpty()) {
      throw new Flaw(1, "the site has no chassis");
    }
    SiteCheck check = new SiteCheck(draft, faults);
    faults.attemptEach(draft.chassis(), check::admit);
    faults.refuseIfAny();
    draft.boards().forEach(board -> BoardCheck.run(board, faults));
    boolean soundBoards = faults.count() == 0;
    faults.attemptEach(draft.fibres(), check::fibre);
    check.regions();
    check.ids();
    if (soundBoards) {
      check.wiring();
    }
  }

  private void admit(Placement next) {
    for (Placement other : chassis.values()) {
      String rival = "chassis " + other.name() + " (line " + other.line() + ")";
      if (other.name().equals(next.name())) {
        throw new Flaw(next.line(), "%s is declared again", rival);
      }
      if (other.number() == next.number()) {
        throw new Flaw(
            next.line(),
            "chassis %s has number %d, and so has %s",
            next.name(),
            next.number(),
            rival);
      }
      if (other.ids().first() <= next.ids().last() && next.ids().first() <= other.ids().last()) {
        throw new Flaw(
            next.ids().line(),
            "the IDs %s of chassis %s overlap the IDs %s of %s",
            next.ids(),
            next.name(),
            other.ids(),
            rival);
      }
    }
    chassis.put(next.name(), next);
  }

  private void fibre(Fibre fibre) {
    requireChassis(fibre.line(), fibre.a().chassis());
    requireChassis(fibre.line(), fibre.b().chassis());
    if (fibre.a().chassis().equals(fibre.b().chassis())) {
      throw new Flaw(
          fibre.line(),
          "a fibre joins two chassis, but both ends are in %s; make it a link of the template",
          fibre.a().chassis());
    }
    for (Fibre.Side side : List.of(fibre.a(), fibre.b())) {
      fibreEnds
          .computeIfAbsent(side.chassis(), name -> new ArrayList<>())
          .add(new Lead(fibre.line(), side.end(), fibre.mode()));
    }
  }

  private void regions() {
    Map<String, String> homes = new HashMap<>();
    for (Region region : draft.regions()) {
      faults.attemptEach(
          region.chassis(),
          member -> {
            requireChassis(region.line(), member);
            String first = homes.putIfAbsent(member, region.name());
            if (first != null) {
              throw new Flaw(region.line(), "chassis %s is already in region %s", member, first);
            }
          });
    }
    for (Placement each : chassis.values()) {
      if (!draft.regions().isEmpty() && !homes.containsKey(each.name())) {
        faults.add(new Flaw(each.line(), "chassis %s is in no region", each.name()));
      }
    }
  }

  private void requireChassis(int line, String name) {
    if (!chassis.containsKey(name)) {
      throw new Flaw(line, "%s", Words.unknown("chassis", name, chassis.keySet()));
    }
  }

  private void ids() {
    IdCheck ids = new IdCheck(draft.idSize(), faults);
    draft.templates().forEach(ids::distinct);
    faults.attemptEach(chassis.values(), ids::assign);
    faults.attemptEach(
        chassis.values(), each -> ids.fitTables(each, fibreEnds.containsKey(each.name())));
    chassis.values().forEach(ids::unmanaged);
  }

  private void wiring() {
    for (Placement each : chassis.values()) {
      new TemplateCheck(each.template(), faults)
          .run(fibreEnds.getOrDefault(each.name(), List.of()));
    }
    draft.spareTemplates().forEach(spare -> new TemplateCheck(spare, faults).run(List.of()));
  }
}
