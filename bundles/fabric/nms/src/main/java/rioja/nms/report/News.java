package rioja.nms.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.Impact;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.SlotView;
import rioja.fabric.nms.SwitchView;
import rioja.fabric.region.Charter;
import rioja.fabric.routing.RemoteRoutes;

/** The events that lead from one view to the next. */
public final class News {
  private static final Set<PortView.State> LINKED_BUT_SHUT =
      Set.of(PortView.State.UNRESPONSIVE, PortView.State.UNEXPECTED, PortView.State.NO_DRIVER);

  private News() {}

  public static List<Happening> between(Optional<ChassisView> earlier, ChassisView now) {
    if (earlier.isEmpty()) {
      // Routes that were found in the switches are news, with or without a view to compare.
      return Stream.concat(Stream.of(chassisUp(now)), charter(Charter.NONE, now).stream()).toList();
    }
    ChassisView before = earlier.get();
    List<Happening> news = new ArrayList<>();
    compare(
        Links.of(now),
        before.ports(),
        PortView::port,
        (was, is) -> link(was, is).ifPresent(news::add));
    compare(
        now.slots(),
        before.slots(),
        SlotView::name,
        (was, is) -> slot(was, is, before, now).ifPresent(news::add));
    compare(
        now.nodes(),
        before.nodes(),
        NodeView::name,
        (was, is) -> node(was, is).ifPresent(news::add));
    routes(before, now).ifPresent(news::add);
    charter(before.bridging().charter(), now).ifPresent(news::add);
    remoteRoutes(before, now).ifPresent(news::add);
    return news;
  }

  private static Happening chassisUp(ChassisView now) {
    long nodes = now.nodes().stream().filter(node -> node.state() == DeviceState.ONLINE).count();
    long switches =
        now.switches().stream().filter(each -> each.state() == DeviceState.ONLINE).count();
    return new Happening(
        "chassis-up",
        now.chassis().text(),
        "%d nodes and %d switches are online".formatted(nodes, switches));
  }

  private static Optional<Happening> link(PortView was, PortView is) {
    if (was.state() == is.state()) {
      return Optional.empty();
    }
    String link = is.peer() == null ? "the link" : "the link to " + is.peer();
    String message =
        "%s is %s%s"
            .formatted(link, word(is.state()), is.detail().isEmpty() ? "" : ": " + is.detail());
    return Optional.of(new Happening("link-" + word(is.state()), is.port().toString(), message));
  }

  /** A board that is only cut off or shut out has neither gone nor, later, come. */
  private static Optional<Happening> slot(
      SlotView was, SlotView is, ChassisView before, ChassisView now) {
    String slot = is.name().text();
    if (occupied(was, before) && empty(is, now)) {
      String board = was.board() == null ? "board" : was.board() + " board";
      return Optional.of(new Happening("board-removed", slot, "the " + board + " is gone"));
    }
    boolean swapped = was.board() != null && is.board() != null && !was.board().equals(is.board());
    if (swapped || (empty(was, before) && occupied(is, now))) {
      String board = is.board() == null ? "board that is not in service" : is.board() + " board";
      return Optional.of(new Happening("board-inserted", slot, "found a " + board));
    }
    return Optional.empty();
  }

  /** A link shows that a board is there before it answers, or has a driver. */
  private static boolean occupied(SlotView slot, ChassisView view) {
    return slot.board() != null
        || view.nodes().stream()
            .anyMatch(node -> node.state() == DeviceState.UNRESPONSIVE && in(slot, node.name()))
        || view.ports().stream()
            .filter(port -> LINKED_BUT_SHUT.contains(port.state()))
            .map(PortView::peer)
            .anyMatch(peer -> peer != null && in(slot, peer.device()));
  }

  private static boolean in(SlotView slot, DeviceName device) {
    return device.slot().equals(Optional.of(slot.name()));
  }

  private static boolean empty(SlotView slot, ChassisView view) {
    return Stream.concat(
            view.nodes().stream()
                .filter(each -> each.state() != DeviceState.ABSENT)
                .map(NodeView::name),
            view.switches().stream()
                .filter(each -> each.state() != DeviceState.ABSENT)
                .map(SwitchView::name))
        .noneMatch(device -> in(slot, device));
  }

  private static Optional<Happening> node(NodeView was, NodeView is) {
    if (was.state() == is.state() && was.id().equals(is.id())) {
      return Optional.empty();
    }
    return Optional.of(
        new Happening(
            "node-" + word(is.state()),
            is.name().text(),
            "ID %s is %s".formatted(is.id(), word(is.state()))));
  }

  private static Optional<Happening> routes(ChassisView before, ChassisView now) {
    Set<DeviceName> reached =
        now.ports().stream().map(port -> port.port().device()).collect(Collectors.toSet());
    List<Impact.RouteChange> changes =
        Forecast.changes(before.routes(), now.routes()).stream()
            .filter(change -> reached.contains(change.at()))
            .toList();
    long added = changes.stream().filter(change -> change.before() == null).count();
    long withdrawn = changes.stream().filter(change -> change.after() == null).count();
    return routeNews("routes-changed", now, added, changes.size() - added - withdrawn, withdrawn);
  }

  private static Optional<Happening> remoteRoutes(ChassisView before, ChassisView now) {
    RemoteRoutes was = before.bridging().routes();
    RemoteRoutes is = now.bridging().routes();
    long added = count(is, was, (port, other) -> other.isEmpty());
    long moved = count(is, was, (port, other) -> other.orElse(port) != port);
    long withdrawn = count(was, is, (port, other) -> other.isEmpty());
    return routeNews("remote-routes-changed", now, added, moved, withdrawn);
  }

  /** Counts entries by their exit, and by the exit that other routes have in their place. */
  private static long count(
      RemoteRoutes routes, RemoteRoutes others, BiPredicate<Integer, OptionalInt> counts) {
    return routes.routes().stream()
        .flatMap(
            route ->
                route.chassis().stream()
                    .filter(to -> counts.test(route.port(), others.exit(route.ingress(), to))))
        .count();
  }

  private static Optional<Happening> routeNews(
      String kind, ChassisView now, long added, long moved, long withdrawn) {
    String message =
        "table entries: %d added, %d moved, %d withdrawn".formatted(added, moved, withdrawn);
    return added + moved + withdrawn == 0
        ? Optional.empty()
        : Optional.of(new Happening(kind, now.chassis().text(), message));
  }

  private static Optional<Happening> charter(Charter before, ChassisView now) {
    Charter charter = now.bridging().charter();
    if (charter.equals(before)) {
      return Optional.empty();
    }
    String name =
        charter.version() == 0
            ? "a charter read from the switches"
            : "charter " + charter.version();
    String message =
        "%s is in force: %d fibres, %d transits, %d destinations"
            .formatted(
                name,
                charter.fibres().size(),
                charter.transits().size(),
                charter.crossings().size());
    return Optional.of(new Happening("charter-changed", now.chassis().text(), message));
  }

  /** Pairs each item with its earlier self, if it had one. */
  private static <T, K> void compare(
      List<T> now, List<T> before, Function<T, K> key, BiConsumer<T, T> pair) {
    Map<K, T> earlier = before.stream().collect(Collectors.toMap(key, Function.identity()));
    for (T item : now) {
      Optional.ofNullable(earlier.get(key.apply(item))).ifPresent(was -> pair.accept(was, item));
    }
  }

  private static String word(Enum<?> state) {
    return state.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
