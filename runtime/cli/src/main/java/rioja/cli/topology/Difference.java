package rioja.cli.topology;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cli.Table;
import rioja.cli.topology.Snapshot.Cable;
import rioja.cli.topology.Snapshot.Position;
import rioja.fabric.LinkMode;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;

/**
 * One way in which a snapshot differs from the expected one. An absent device, and a link that is
 * down, count as not there.
 */
record Difference(
    Change change, Kind kind, String name, @Nullable String expected, @Nullable String found) {
  enum Change {
    MISSING,
    ADDED,
    CHANGED
  }

  enum Kind {
    SWITCH,
    NODE,
    LINK
  }

  /** How things of one kind are named, told of and compared. */
  private record Sort<T>(
      Kind kind, Function<T, String> name, Function<T, String> summary, BiPredicate<T, T> alike) {
    Stream<Difference> compare(Stream<? extends T> expected, Stream<? extends T> found) {
      Map<String, T> added = new LinkedHashMap<>();
      found.forEach(each -> added.put(name.apply(each), each));
      List<Difference> all = new ArrayList<>();
      for (T before : expected.toList()) {
        T after = added.remove(name.apply(before));
        if (after == null || !alike.test(before, after)) {
          all.add(
              new Difference(
                  after == null ? Change.MISSING : Change.CHANGED,
                  kind,
                  name.apply(before),
                  summary.apply(before),
                  after == null ? null : summary.apply(after)));
        }
      }
      added.forEach(
          (its, after) ->
              all.add(new Difference(Change.ADDED, kind, its, null, summary.apply(after))));
      return all.stream();
    }
  }

  /** A site states the least mode of a link, and so may be exceeded. */
  static List<Difference> between(Snapshot expected, Snapshot found, boolean leastModes) {
    Sort<Cable> links =
        new Sort<>(Kind.LINK, Cable::name, Cable::summary, (a, b) -> alike(a, b, leastModes));
    return Stream.of(
            devices(Kind.SWITCH).compare(there(expected.switches()), there(found.switches())),
            devices(Kind.NODE).compare(there(expected.nodes()), there(found.nodes())),
            links.compare(linked(expected), linked(found)))
        .flatMap(Function.identity())
        .toList();
  }

  /** What a snapshot's positions and links are, whatever their states. */
  static Stream<String> facts(Snapshot snapshot) {
    return Stream.concat(
        snapshot.positions().map(each -> each.name() + " " + each.summary()),
        snapshot.links().stream().map(Cable::name));
  }

  private static Sort<Position> devices(Kind kind) {
    Function<Position, String> summary = each -> Table.show(each.state()) + ", " + each.summary();
    return new Sort<>(
        kind,
        each -> each.name().text(),
        summary,
        (a, b) -> summary.apply(a).equals(summary.apply(b)));
  }

  private static boolean alike(Cable expected, Cable found, boolean leastModes) {
    boolean states = expected.state() == found.state() || (expected.sound() && found.sound());
    LinkMode wanted = expected.mode();
    LinkMode trained = found.mode();
    if (wanted == null || trained == null) {
      return states;
    }
    return states && (leastModes ? !trained.fallsShortOf(wanted) : trained.equals(wanted));
  }

  private static Stream<? extends Position> there(List<? extends Position> positions) {
    return positions.stream()
        .filter(
            each -> each.state() != DeviceState.ABSENT && each.state() != DeviceState.UNREACHABLE);
  }

  private static Stream<Cable> linked(Snapshot snapshot) {
    return snapshot.links().stream().filter(link -> link.state() != PortView.State.DOWN);
  }
}
