package rioja.nms.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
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

/** The events that lead from one view to the next. */
public final class News {
  private News() {}

  public static List<Happening> between(Optional<ChassisView> earlier, ChassisView now) {
    if (earlier.isEmpty()) {
      long nodes = now.nodes().stream().filter(node -> node.state() == DeviceState.ONLINE).count();
      long switches =
          now.switches().stream().filter(each -> each.state() == DeviceState.ONLINE).count();
      return List.of(
          new Happening(
              "chassis-up",
              now.chassis().text(),
              "%d nodes and %d switches are online".formatted(nodes, switches)));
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
    return news;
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
    if (Objects.equals(was.board(), is.board())) {
      return Optional.empty();
    }
    String slot = is.name().text();
    if (is.board() == null) {
      return Optional.of(
              new Happening("board-removed", slot, "the " + was.board() + " board is gone"))
          .filter(event -> empty(is, now));
    }
    return Optional.of(new Happening("board-inserted", slot, "found a " + is.board() + " board"))
        .filter(event -> was.board() != null || empty(was, before));
  }

  private static boolean empty(SlotView slot, ChassisView view) {
    return Stream.concat(
            view.nodes().stream()
                .filter(each -> each.state() != DeviceState.ABSENT)
                .map(NodeView::name),
            view.switches().stream()
                .filter(each -> each.state() != DeviceState.ABSENT)
                .map(SwitchView::name))
        .noneMatch(device -> device.slot().equals(Optional.of(slot.name())));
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
    String message =
        "table entries: %d added, %d moved, %d withdrawn"
            .formatted(added, changes.size() - added - withdrawn, withdrawn);
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(new Happening("routes-changed", now.chassis().text(), message));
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
