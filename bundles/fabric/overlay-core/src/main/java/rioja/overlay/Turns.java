package rioja.overlay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import rioja.fabric.PortRef;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.Turn;

/**
 * Which channels of a chassis wait for which, directly or not: an immutable value, so that a search
 * can try a turn and forget it.
 */
public final class Turns {
  /**
   * The channels, numbered.
   *
   * @param barred for each, the fibres for which the charter does not let it wait
   * @param borders the ports that lead out of the chassis, as a charter names them
   */
  private record Channels(
      Map<PortRef, Integer> arriving,
      Map<PortRef, Integer> leaving,
      List<BitSet> barred,
      Map<PortRef, PortRef> borders) {}

  private final Channels channels;
  private final List<BitSet> awaited;

  private Turns(Channels channels, List<BitSet> awaited) {
    this.channels = channels;
    this.awaited = awaited;
  }

  /**
   * Fibres to later regions are bound by no charter: those regions break every cycle themselves.
   */
  static Turns none(Terrain terrain, Gazetteer gazetteer) {
    List<Terrain.Way> ways =
        terrain.ways().stream().filter(way -> way.face() != Terrain.Face.ENDPOINT).toList();
    Map<PortRef, Integer> numbers = new HashMap<>();
    Channels channels =
        new Channels(new HashMap<>(), new HashMap<>(), new ArrayList<>(), new TreeMap<>());
    for (Terrain.Way way : ways) {
      channels
          .leaving()
          .put(way.port(), numbers.computeIfAbsent(way.port(), any -> numbers.size()));
      channels
          .arriving()
          .put(way.port(), numbers.computeIfAbsent(way.peer(), any -> numbers.size()));
      if (way.face() == Terrain.Face.FIBRE) {
        channels.borders().put(way.port(), way.port());
      } else if (gazetteer.gateway(way.port()).filter(Gateway::leadsAbove).isPresent()) {
        channels.borders().put(way.port(), Transit.ABOVE);
      }
    }
    numbers.forEach((port, number) -> channels.barred().add(new BitSet()));
    Turns none = new Turns(channels, Collections.nCopies(numbers.size(), new BitSet()));
    Set<Transit> permitted = Set.copyOf(terrain.view().bridging().charter().transits());
    none.forEachTransit(
        (transit, ends) ->
            channels.barred().get(ends.held()).set(ends.wanted(), !permitted.contains(transit)));
    return none;
  }

  /** The same channels, with no turn. */
  public Turns cleared() {
    return new Turns(channels, Collections.nCopies(awaited.size(), new BitSet()));
  }

  /** With one more turn, unless it closes a cycle or makes a transit that the charter lacks. */
  public Optional<Turns> with(Turn turn) {
    Optional<Dependency> added = news(turn);
    return added.isEmpty() ? Optional.of(this) : added.filter(this::isSafe).map(this::plus);
  }

  public Optional<Turns> withAll(Collection<Turn> turns) {
    Optional<Turns> all = Optional.of(this);
    for (Turn turn : turns) {
      all = all.flatMap(some -> some.with(turn));
    }
    return all;
  }

  /** With these turns, whatever comes of them. */
  public Turns assuming(Collection<Turn> turns) {
    Turns all = this;
    for (Turn turn : turns) {
      all = all.news(turn).map(all::plus).orElse(all);
    }
    return all;
  }

  /** Whether a turn makes nothing wait that does not already. */
  public boolean implies(Turn turn) {
    return news(turn).isEmpty();
  }

  /** The transits that the turns make. */
  public Set<Transit> transits() {
    Set<Transit> made = new LinkedHashSet<>();
    forEachTransit(
        (transit, ends) -> {
          if (awaited.get(ends.held()).get(ends.wanted())) {
            made.add(transit);
          }
        });
    return made;
  }

  private record Dependency(int held, int wanted) {}

  private void forEachTransit(BiConsumer<Transit, Dependency> visitor) {
    channels
        .borders()
        .forEach(
            (in, from) ->
                channels
                    .borders()
                    .forEach(
                        (out, to) ->
                            visitor.accept(new Transit(from, to), between(in, out).orElseThrow())));
  }

  private Optional<Dependency> between(PortRef in, PortRef out) {
    Integer held = channels.arriving().get(in);
    Integer wanted = channels.leaving().get(out);
    return held == null || wanted == null
        ? Optional.empty()
        : Optional.of(new Dependency(held, wanted));
  }

  /** A turn from or to an endpoint only starts or ends a chain. */
  private Optional<Dependency> news(Turn turn) {
    return between(turn.at().port(turn.in()), turn.at().port(turn.out()))
        .filter(each -> !awaited.get(each.held()).get(each.wanted()));
  }

  private boolean isSafe(Dependency added) {
    BitSet ahead = ahead(added);
    return !ahead.get(added.held())
        && behind(added).noneMatch(channel -> channels.barred().get(channel).intersects(ahead));
  }

  private Turns plus(Dependency added) {
    List<BitSet> next = new ArrayList<>(awaited);
    behind(added)
        .forEach(
            channel -> {
              BitSet grown = ahead(added);
              grown.or(awaited.get(channel));
              next.set(channel, grown);
            });
    return new Turns(channels, next);
  }

  private BitSet ahead(Dependency added) {
    BitSet ahead = (BitSet) awaited.get(added.wanted()).clone();
    ahead.set(added.wanted());
    return ahead;
  }

  private IntStream behind(Dependency added) {
    return IntStream.range(0, awaited.size())
        .filter(channel -> channel == added.held() || awaited.get(channel).get(added.held()));
  }
}
