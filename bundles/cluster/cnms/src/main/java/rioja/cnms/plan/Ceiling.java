package rioja.cnms.plan;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.PortRef;
import rioja.fabric.region.Transit;

/**
 * The most that may be in force in one chassis: the fibres that are open, and the transits made.
 */
public record Ceiling(List<End> fibres, List<Transit> transits) {
  public static final Ceiling NONE = new Ceiling(List.of(), List.of());

  /** All fibres to earlier regions, as one that leads back to itself. Every ceiling has it. */
  static final End ABOVE = new End(Transit.ABOVE, Transit.ABOVE);

  /** A bridge port and where it leads, which a later site may change. */
  public record End(PortRef port, PortRef peer) {
    public End {
      Objects.requireNonNull(port);
      Objects.requireNonNull(peer);
    }

    End opposite() {
      return new End(peer, port);
    }
  }

  public Ceiling {
    fibres =
        fibres.stream()
            .distinct()
            .sorted(Comparator.comparing(End::port).thenComparing(End::peer))
            .toList();
    transits =
        transits.stream()
            .distinct()
            .sorted(Comparator.comparing(Transit::in).thenComparing(Transit::out))
            .toList();
  }

  /**
   * The dependencies between fibres that these ceilings allow together. A fibre that either end
   * lacks carries nothing, and so has none.
   */
  public static Dependencies union(Collection<Ceiling> ceilings) {
    Set<End> held =
        ceilings.stream().flatMap(each -> each.fibres.stream()).collect(Collectors.toSet());
    Dependencies graph = new Dependencies();
    for (Ceiling ceiling : ceilings) {
      Map<PortRef, List<End>> open =
          Stream.concat(
                  ceiling.fibres.stream().filter(end -> held.contains(end.opposite())),
                  Stream.of(ABOVE))
              .collect(Collectors.groupingBy(End::port));
      for (Transit transit : ceiling.transits) {
        if (open.containsKey(transit.out())) {
          open.getOrDefault(transit.in(), List.of())
              .forEach(in -> graph.add(in.peer(), transit.out()));
        }
      }
    }
    return graph;
  }

  public List<PortRef> ports() {
    return fibres.stream().map(End::port).distinct().toList();
  }

  public Ceiling and(Ceiling other) {
    return new Ceiling(
        Stream.concat(fibres.stream(), other.fibres.stream()).toList(),
        Stream.concat(transits.stream(), other.transits.stream()).toList());
  }

  /** The part that both have. */
  public Ceiling within(Ceiling other) {
    Set<Transit> theirs = Set.copyOf(other.transits);
    return new Ceiling(fibres, transits.stream().filter(theirs::contains).toList())
        .among(other.fibres::contains);
  }

  /** Some of the fibres, and the transits between those. */
  public Ceiling among(Predicate<End> kept) {
    List<End> ends = fibres.stream().filter(kept).toList();
    Set<PortRef> ports =
        Stream.concat(ends.stream(), Stream.of(ABOVE)).map(End::port).collect(Collectors.toSet());
    return new Ceiling(
        ends,
        transits.stream().filter(t -> ports.contains(t.in()) && ports.contains(t.out())).toList());
  }

  public boolean covers(Ceiling other) {
    return fibres.containsAll(other.fibres) && Set.copyOf(transits).containsAll(other.transits);
  }
}
