package rioja.networks.federation;

import java.util.List;
import java.util.Optional;
import rioja.networks.Offices;
import rioja.networks.book.Flow;
import rioja.networks.book.Part;
import rioja.networks.book.Shelf;
import rioja.networks.plan.Atlas;
import rioja.networks.plan.Brief;
import rioja.networks.plan.Planner;

/**
 * Finds the flows that come in by a working fibre and get no further. The regions before this one
 * cannot tell, and hold their entries. Networks that share those would keep each other from another
 * fibre for ever, so all but the last give them up.
 */
record Impasse(Shelf shelf, Offices offices) {
  /** Those that a network should give up, given all that need other paths. */
  List<Flow> flowsOf(Part part, List<Part> needy) {
    Atlas atlas = offices.region().atlas();
    synchronized (shelf) {
      boolean shared =
          needy.stream()
              .filter(other -> !other.name().equals(part.name()))
              .flatMap(other -> shelf.edit(other.name()).head().part().stream())
              .anyMatch(other -> !stranded(other, atlas).isEmpty());
      return shared ? stranded(part, atlas) : List.of();
    }
  }

  private List<Flow> stranded(Part part, Atlas atlas) {
    return new Planner(atlas, shelf::book, Brief.of(part))
        .retrace().cut().stream()
            .filter(flow -> Optional.ofNullable(flow.entry()).flatMap(atlas::way).isPresent())
            .toList();
  }
}
