package rioja.networks;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkState;
import rioja.cluster.store.Guard;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.book.BookId;
import rioja.networks.book.Condition;
import rioja.networks.book.Edit;
import rioja.networks.book.Holding;
import rioja.networks.book.Part;
import rioja.networks.book.Shelf;
import rioja.networks.plan.Atlas;
import rioja.networks.plan.Brief;
import rioja.networks.plan.Layout;
import rioja.networks.plan.Planner;
import rioja.overlay.Terrain;

/**
 * Reroutes the networks that a change in the fabric has broken, and those that are degraded
 * whenever there may be room. All broken ones give up their reservations first, and then choose by
 * priority. A network across regions keeps its fibres between them, so this needs no mutex.
 */
final class Mender {
  private static final Condition REROUTING = new Condition(false, 0, "it is being rerouted");

  /** All that can give a pass something to do. */
  private record Circumstances(
      Map<ChassisName, Terrain> terrains,
      Set<ChassisName> unmanaged,
      List<Guard> books,
      List<Part> parts) {}

  private final Surroundings surroundings;
  private final Shelf shelf;

  /** The networks that were sound as they stand here, on these terrains. */
  private final Map<NetworkName, Part> audited = new HashMap<>();

  private Map<ChassisName, Terrain> terrains = Map.of();
  private @Nullable Circumstances mended;

  Mender(Surroundings surroundings, Shelf shelf) {
    this.surroundings = surroundings;
    this.shelf = shelf;
  }

  /**
   * Gives up at a write that is refused, since the next pass sees why. Says whether it finished.
   */
  boolean mend(Office office, List<Part> parts) {
    Atlas atlas = office.atlas();
    Circumstances now = new Circumstances(atlas.terrains(), atlas.unmanaged(), books(atlas), parts);
    if (now.equals(mended)) {
      return true;
    }
    forgetChanged(atlas, parts);
    // The lowest give way first: on a link that has narrowed, that can make the others sound again.
    List<Part> suspects =
        parts.stream()
            .filter(part -> !part.equals(audited.get(part.name())) && !isSound(part, atlas))
            .sorted(Comparator.comparing(Part::spec, NetworkSpec.BY_PRIORITY.reversed()))
            .toList();
    boolean finished =
        suspects.stream()
                .allMatch(
                    part ->
                        rewrite(
                            part.name(),
                            office,
                            (stored, planner) -> strip(stored, planner, atlas)))
            && parts.stream()
                .filter(
                    part -> part.condition().trouble() != null || !audited.containsKey(part.name()))
                .sorted(Comparator.comparing(Part::spec, NetworkSpec.BY_PRIORITY))
                .allMatch(part -> rewrite(part.name(), office, this::reroute));
    if (finished) {
      mended = now;
    }
    return finished;
  }

  private List<Guard> books(Atlas atlas) {
    return atlas.home().stream()
        .sorted()
        .map(chassis -> shelf.book(new BookId(chassis)).unchanged())
        .toList();
  }

  private void forgetChanged(Atlas atlas, List<Part> parts) {
    Set<NetworkName> names = parts.stream().map(Part::name).collect(Collectors.toSet());
    Predicate<ChassisName> changed =
        chassis -> !Objects.equals(terrains.get(chassis), atlas.terrains().get(chassis));
    audited
        .values()
        .removeIf(
            part -> !names.contains(part.name()) || part.chassis().stream().anyMatch(changed));
    terrains = atlas.terrains();
  }

  private boolean isSound(Part part, Atlas atlas) {
    audited.remove(part.name());
    Planner planner = new Planner(atlas, shelf::book, Brief.of(part));
    Layout layout = planner.retrace();
    Holding retraced = layout.hold(part.spec(), part.declared(), part.treaty(), part.condition());
    boolean sound =
        (part.condition().trouble() == null
                ? planner.condition(layout).equals(part.condition())
                : fits(part, layout))
            && retraced.part().equals(part)
            && retraced.shares().entrySet().stream()
                .allMatch(
                    each ->
                        each.getValue()
                            .equals(shelf.book(each.getKey()).booking(part.name()).live()));
    if (sound) {
      audited.put(part.name(), part);
    }
    return sound;
  }

  private static boolean fits(Part part, Layout layout) {
    return !part.condition().reserved()
        || layout.ceiling() >= part.spec().bandwidth().bitsPerSecond();
  }

  /** It looks again, since the list of networks may have lagged behind their books. */
  private Optional<Holding> strip(Part part, Planner planner, Atlas atlas) {
    return Optional.of(part)
        .filter(any -> !isSound(part, atlas))
        .map(any -> planner.retrace().hold(part.spec(), part.declared(), part.treaty(), REROUTING));
  }

  private Optional<Holding> reroute(Part part, Planner planner) {
    if (part.condition().trouble() == null) {
      return Optional.empty();
    }
    Layout layout = planner.best();
    Condition condition = planner.condition(layout);
    // Paths that carry no more than the present ones are not worth a move.
    Layout present = planner.retrace();
    boolean stay = !condition.reserved() && present.cut().size() <= layout.cut().size();
    Layout chosen = stay ? present : layout;
    return Optional.of(
        chosen.hold(
            part.spec(),
            part.declared(),
            part.treaty(),
            stay ? planner.condition(present) : condition));
  }

  private boolean rewrite(
      NetworkName name, Office office, BiFunction<Part, Planner, Optional<Holding>> how) {
    Edit edit = shelf.edit(name);
    Optional<Holding> next =
        edit.head()
            .part()
            .filter(part -> office.region() != null || part.tier() == NetworkState.Tier.CHASSIS)
            .flatMap(
                part -> how.apply(part, new Planner(office.atlas(), edit::book, Brief.of(part))));
    next.ifPresent(edit::setLive);
    if (edit.unopened(office.atlas().home()).isPresent()) {
      // The others need not wait for it, and the book's return brings another pass.
      return true;
    }
    boolean stored = edit.commit(List.of(office.fence())).isPresent();
    if (stored
        && next.filter(holding -> holding.part().condition().trouble() == null).isPresent()) {
      surroundings.record(
          "network-rerouted", name, "it has working paths with its bandwidth again");
    }
    return stored;
  }
}
