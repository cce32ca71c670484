package rioja.networks.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkState;
import rioja.fabric.ChassisName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.routing.Turn;
import rioja.networks.book.Book;
import rioja.networks.book.BookId;
import rioja.networks.book.Condition;
import rioja.networks.book.Flow;
import rioja.networks.book.Holding;
import rioja.networks.book.Part;
import rioja.networks.book.Share;
import rioja.networks.book.Treaty;
import rioja.overlay.Cell;
import rioja.overlay.Terrain;
import rioja.overlay.Turns;

/** The paths of one network as they are being laid, beside those of all the others. */
public final class Layout {
  /** One entry of a path. */
  record Step(Cell cell, Terrain.Way exit) {
    Turn turn() {
      return cell.turnTo(exit.port().number());
    }
  }

  private final Atlas atlas;
  private final Function<BookId, Book> books;
  private final NetworkName name;
  private final boolean moving;
  private final Map<ChassisName, Map<Cell, Integer>> before = new HashMap<>();
  private final Map<ChassisName, Turns> turns = new HashMap<>();
  private final Map<Cell, Integer> pins = new HashMap<>();
  private final Map<PortRef, Hose> hoses = new HashMap<>();
  private final Map<Flow, Optional<PortRef>> exits = new LinkedHashMap<>();
  private final List<Flow> cut = new ArrayList<>();

  /** While it is {@code moving}, the turns that only this network takes are free for it. */
  Layout(Atlas atlas, Function<BookId, Book> books, NetworkName name, boolean moving) {
    this.atlas = atlas;
    this.books = books;
    this.name = name;
    this.moving = moving;
  }

  /** The flows that have no path. */
  public List<Flow> cut() {
    return cut;
  }

  /** The flows that were laid, each with the port by which it leaves the region, if it does. */
  public Map<Flow, Optional<PortRef>> exits() {
    return exits;
  }

  public Optional<Bottleneck> bottleneck() {
    return usedHoses()
        .map(
            each -> {
              Hose hose = each.getValue();
              return new Bottleneck(
                  each.getKey(),
                  hose.to(),
                  new Bandwidth(hose.total()),
                  new Bandwidth(hose.free()),
                  hose.streams());
            })
        .min(Bottleneck.NARROWEST_FIRST);
  }

  public long ceiling() {
    return bottleneck().map(Bottleneck::ceiling).orElse(Long.MAX_VALUE);
  }

  /** As it is stored. A part that is not reserved holds its entries alone. */
  public Holding hold(
      NetworkSpec spec, boolean declared, @Nullable Treaty treaty, Condition condition) {
    Map<ChassisName, Map<Cell, Integer>> entries = new TreeMap<>();
    spec.chassis().stream()
        .filter(atlas.home()::contains)
        .forEach(each -> entries.put(each, new HashMap<>()));
    pins.forEach(
        (cell, port) ->
            entries.computeIfAbsent(cell.at().chassis(), any -> new HashMap<>()).put(cell, port));
    Map<ChassisName, List<NetworkState.Reservation>> links =
        usedHoses()
            .filter(any -> condition.reserved())
            .map(
                each ->
                    new NetworkState.Reservation(
                        each.getKey(),
                        each.getValue().to(),
                        new Bandwidth(
                            each.getValue().streams() * spec.bandwidth().bitsPerSecond())))
            .collect(Collectors.groupingBy(link -> link.from().device().chassis()));
    Part part = new Part(spec, declared, treaty, List.copyOf(entries.keySet()), condition);
    Map<BookId, Share> shares = new LinkedHashMap<>();
    part.books().forEach(id -> shares.put(id, new Share(part, List.of(), List.of())));
    entries.forEach(
        (chassis, held) ->
            shares.put(
                new BookId(chassis),
                new Share(part, Cell.pack(held), links.getOrDefault(chassis, List.of()))));
    return new Holding(part, shares);
  }

  /** Whether the network had entries wherever this layout has looked. */
  boolean hadPaths() {
    return before.values().stream().anyMatch(entries -> !entries.isEmpty());
  }

  Atlas atlas() {
    return atlas;
  }

  /** The exits to which this layout or another network holds an entry. */
  List<Integer> heldExits(Cell cell) {
    Integer own = pins.get(cell);
    return own != null ? List.of(own) : book(cell.at().chassis()).exits(cell, name);
  }

  /** The exit that the network had there. */
  Optional<Integer> formerExit(Cell cell) {
    return Optional.ofNullable(
        before
            .computeIfAbsent(
                cell.at().chassis(),
                chassis ->
                    Optional.ofNullable(book(chassis).booking(name).live())
                        .map(share -> Cell.unpack(share.pins()))
                        .orElse(Map.of()))
            .get(cell));
  }

  Turns turns(PortRef at) {
    return turns.computeIfAbsent(
        at.device().chassis(),
        chassis ->
            moving && book(chassis).bookings().containsKey(name)
                ? Atlas.adding(atlas.at(at), book(chassis).turns(name))
                : atlas.turns(atlas.at(at), book(chassis)));
  }

  Hose hose(PortRef from, PortRef to, LinkMode mode) {
    return hoses.computeIfAbsent(
        from,
        any -> {
          long total = Bandwidth.of(mode).bitsPerSecond();
          return new Hose(to, total, total - book(from.device().chassis()).reserved(from, name));
        });
  }

  /** The link by which a flow comes in is this region's only if it starts here. */
  Optional<Hose> firstHose(Terrain.Way entrance) {
    return entrance.face() == Terrain.Face.ENDPOINT
        ? Optional.of(hose(entrance.peer(), entrance.port(), entrance.mode()))
        : Optional.empty();
  }

  void lay(Flow flow, List<Step> path) {
    firstHose(atlas.way(path.get(0).cell().ingress()).orElseThrow())
        .ifPresent(hose -> hose.add(flow));
    for (Step step : path) {
      Terrain.Way exit = step.exit();
      pins.put(step.cell(), exit.port().number());
      turns.put(step.cell().at().chassis(), turns(exit.port()).with(step.turn()).orElseThrow());
      hose(exit.port(), exit.peer(), exit.mode()).add(flow);
    }
    Terrain.Way last = path.get(path.size() - 1).exit();
    exits.put(flow, Optional.of(last.port()).filter(any -> last.face() == Terrain.Face.GATEWAY));
  }

  private Stream<Map.Entry<PortRef, Hose>> usedHoses() {
    return hoses.entrySet().stream()
        .filter(each -> each.getValue().streams() > 0)
        .sorted(Map.Entry.comparingByKey());
  }

  private Book book(ChassisName chassis) {
    return books.apply(new BookId(chassis));
  }
}
