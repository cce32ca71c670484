package rioja.networks.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.networks.book.Book;
import rioja.networks.book.BookId;
import rioja.networks.book.Condition;
import rioja.networks.book.Flow;
import rioja.overlay.Terrain;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Lays out one network in one region. Flows from or to a member that is away are left out. */
public final class Planner {
  private static final int NAMES_SHOWN = 4;

  private enum Manner {
    RETRACE,
    KEEP_WHAT_WORKS,
    AFRESH
  }

  private final Atlas atlas;
  private final Function<BookId, Book> books;
  private final Brief brief;
  private final List<Flow> flows;
  private final Map<Map<DeviceName, Integer>, Map<DeviceName, Integer>> distances = new HashMap<>();

  public Planner(Atlas atlas, Function<BookId, Book> books, Brief brief) {
    this.atlas = atlas;
    this.books = books;
    this.brief = brief;
    flows =
        brief.flows(atlas).stream()
            .filter(flow -> !isAway(flow.from()) && !isAway(flow.to()))
            .toList();
  }

  /** The members of this region that are not online. */
  public List<DeviceName> away() {
    return brief.spec().members().stream().filter(this::isAway).toList();
  }

  /** What still works of the paths that the network has, whatever their capacity. */
  public Layout retrace() {
    return lay(0, Manner.RETRACE, false);
  }

  /** Paths for so many bits a second, or the layout up to the first flow that has none. */
  public Layout attempt(long bitsPerSecond) {
    Layout kept = lay(bitsPerSecond, Manner.KEEP_WHAT_WORKS, true);
    return kept.cut().isEmpty() || !kept.hadPaths()
        ? kept
        : lay(bitsPerSecond, Manner.AFRESH, true);
  }

  /** Paths that carry the network's bandwidth, or else the widest, or else as many as there are. */
  public Layout best() {
    return Headroom.climb(
            brief.spec().bandwidth().bitsPerSecond(),
            probe -> Optional.of(attempt(probe)).filter(layout -> layout.cut().isEmpty()),
            Layout::ceiling)
        .orElseGet(this::patchy);
  }

  /** Why the network cannot have a layout, if it cannot. */
  public Optional<RefusedException> refusal(Layout layout) {
    if (!layout.cut().isEmpty()) {
      return Optional.of(new RefusedException(Reason.CONFLICT, obstacle(layout.cut().get(0))));
    }
    return layout
        .bottleneck()
        .filter(any -> !isWideEnough(layout))
        .map(each -> each.refuse(brief.spec()));
  }

  public Condition condition(Layout layout) {
    List<String> troubles = new ArrayList<>();
    if (!away().isEmpty()) {
      troubles.add(some(away()) + (away().size() == 1 ? " is" : " are") + " not online");
    }
    layout.cut().stream()
        .findFirst()
        .ifPresent(
            flow -> troubles.add("no path leads from %s to %s".formatted(flow.from(), flow.to())));
    layout
        .bottleneck()
        .filter(any -> !isWideEnough(layout))
        .ifPresent(
            link ->
                troubles.add(
                    "it has no reservation, since the link from %s to %s lacks room"
                        .formatted(link.from(), link.to())));
    Isolation.leak(brief.spec(), atlas).ifPresent(troubles::add);
    return new Condition(
        isWideEnough(layout),
        layout.cut().size(),
        troubles.isEmpty() ? null : String.join("; ", troubles));
  }

  /** Says why a flow has no path at any bandwidth. */
  public String obstacle(Flow flow) {
    List<ChassisName> silent = List.copyOf(new TreeSet<>(atlas.unmanaged()));
    return "no path leads from %s to %s: a link is missing, %sor no exit is free that the switches' tables allow without risk of deadlock"
        .formatted(
            flow.from(),
            flow.to(),
            silent.isEmpty()
                ? ""
                : "the way passes " + some(silent) + ", where no manager answers, ");
  }

  /** A few names, for a sentence. */
  static String some(List<? extends Record> names) {
    String shown =
        names.stream().limit(NAMES_SHOWN).map(Record::toString).collect(Collectors.joining(", "));
    return names.size() > NAMES_SHOWN
        ? shown + " and " + (names.size() - NAMES_SHOWN) + " more"
        : shown;
  }

  /** What is left of a divided network keeps its bandwidth if it can. */
  private Layout patchy() {
    Layout any = lay(0, Manner.KEEP_WHAT_WORKS, false);
    Layout wide = lay(brief.spec().bandwidth().bitsPerSecond(), Manner.KEEP_WHAT_WORKS, false);
    return wide.cut().size() <= any.cut().size() ? wide : any;
  }

  private boolean isWideEnough(Layout layout) {
    return layout.ceiling() >= brief.spec().bandwidth().bitsPerSecond();
  }

  private Layout lay(long bitsPerSecond, Manner manner, boolean allOrNone) {
    Layout layout = new Layout(atlas, books, brief.spec().name(), manner != Manner.RETRACE);
    List<Flow> rest = new ArrayList<>();
    for (Flow flow : flows) {
      if (manner == Manner.AFRESH || !route(layout, flow, bitsPerSecond, false)) {
        rest.add(flow);
      }
    }
    for (Flow flow : rest) {
      if (manner == Manner.RETRACE || !route(layout, flow, bitsPerSecond, true)) {
        layout.cut().add(flow);
        if (allOrNone) {
          break;
        }
      }
    }
    return layout;
  }

  private boolean route(Layout layout, Flow flow, long bitsPerSecond, boolean anew) {
    Optional<Terrain.Way> entrance =
        Optional.ofNullable(flow.entry())
            .or(() -> atlas.station(flow.from()).map(Terrain.Station::port))
            .flatMap(atlas::way);
    Optional<Terrain.Station> receiver = atlas.station(flow.to());
    Optional<DeviceId> id =
        receiver.map(Terrain.Station::id).or(() -> atlas.gazetteer().idOf(flow.to()));
    if (entrance.isEmpty() || id.isEmpty()) {
      return false;
    }
    Map<PortRef, Integer> exits = receiver.isPresent() ? Map.of() : brief.exits(flow, atlas);
    Optional<List<Layout.Step>> path =
        new Search(
                layout,
                new Search.Goal(flow, id.get(), exits),
                bitsPerSecond,
                anew ? distancesTo(receiver, exits) : null)
            .from(entrance.get());
    path.ifPresent(steps -> layout.lay(flow, steps));
    return path.isPresent();
  }

  private Map<DeviceName, Integer> distancesTo(
      Optional<Terrain.Station> receiver, Map<PortRef, Integer> exits) {
    Map<DeviceName, Integer> goals = new TreeMap<>();
    receiver.ifPresent(station -> goals.put(station.port().device(), 1));
    exits.forEach(
        (exit, distance) ->
            atlas
                .way(exit)
                .ifPresent(
                    any ->
                        goals.merge(exit.device(), 1 + Search.REGION_COST * distance, Math::min)));
    return distances.computeIfAbsent(goals, atlas::distances);
  }

  private boolean isAway(DeviceName member) {
    boolean inSite = atlas.gazetteer().idOf(member).isPresent();
    return !inSite || (atlas.isHome(member) && atlas.station(member).isEmpty());
  }
}
