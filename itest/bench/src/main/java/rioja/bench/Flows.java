package rioja.bench;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;

/**
 * Follows one flow for each ordered pair of endpoints through a plan's tables. It shares no code
 * with the engines. Switch ports are numbered, and a link's direction is named by where it arrives.
 */
final class Flows {
  private static final int NONE = -1;

  private final List<PortRef> ports = new ArrayList<>();
  private final Map<PortRef, Integer> numbers = new HashMap<>();
  private final Map<ChassisName, Integer> chassisNumbers = new HashMap<>();
  private final List<Destination> endpoints;
  private final int linkEnds;
  private final int[] chassisOf;
  private final int[][] onward;
  private final long[] load;
  private final BitSet[] waitsOn;
  private long delivered;
  private long hops;

  Flows(RegionRequest region, Map<ChassisName, ChassisRoutes> plan) {
    links(region).forEach(link -> ports.addAll(List.of(link.a(), link.b())));
    linkEnds = ports.size();
    endpoints =
        region.chassis().stream().flatMap(m -> m.topology().destinations().stream()).toList();
    endpoints.forEach(each -> ports.add(each.port()));
    ports.forEach(port -> numbers.put(port, numbers.size()));
    region.chassis().forEach(each -> chassisNumbers.put(each.name(), chassisNumbers.size()));
    chassisOf = ports.stream().mapToInt(port -> number(port.device().chassis())).toArray();
    onward = new int[chassisNumbers.size()][ports.size()];
    Arrays.stream(onward).forEach(row -> Arrays.fill(row, NONE));
    for (ChassisRoutes routes : plan.values()) {
      routes
          .remote()
          .forEach(
              (in, to, port) -> onward[number(to)][number(in)] = across(in.device().port(port)));
    }
    load = new long[linkEnds];
    waitsOn = Stream.generate(BitSet::new).limit(linkEnds).toArray(BitSet[]::new);
    region.chassis().forEach(to -> sendTo(to, Objects.requireNonNull(plan.get(to.name()))));
  }

  /** The mean number of switches that flows would cross if each took a shortest path. */
  static double shortestHops(RegionRequest region) {
    Map<DeviceName, Integer> switches = new HashMap<>();
    region.chassis().stream()
        .flatMap(each -> each.topology().switches().stream())
        .forEach(node -> switches.put(node.name(), switches.size()));
    List<List<Integer>> neighbours =
        Stream.<List<Integer>>generate(ArrayList::new).limit(switches.size()).toList();
    for (Topology.Trunk link : links(region)) {
      int a = Objects.requireNonNull(switches.get(link.a().device()));
      int b = Objects.requireNonNull(switches.get(link.b().device()));
      neighbours.get(a).add(b);
      neighbours.get(b).add(a);
    }
    long[] attached = new long[switches.size()];
    region.chassis().stream()
        .flatMap(each -> each.topology().destinations().stream())
        .forEach(each -> attached[Objects.requireNonNull(switches.get(each.port().device()))]++);
    long total = 0;
    for (int from = 0; from < attached.length; from++) {
      int[] crossed = switchesCrossed(from, neighbours);
      for (int to = 0; to < attached.length; to++) {
        total += attached[from] * attached[to] * crossed[to];
      }
    }
    long count = Arrays.stream(attached).sum();
    return (double) (total - count) / (count * (count - 1));
  }

  long unreachablePairs() {
    return (long) endpoints.size() * (endpoints.size() - 1) - delivered;
  }

  long maxLinkLoad() {
    return Arrays.stream(load).max().orElse(0);
  }

  /** The mean number of switches that a flow crosses. */
  double meanHops() {
    return (double) hops / delivered;
  }

  /** The number of link directions that lie on a dependency cycle or behind one. */
  int channelsOnCycles() {
    int[] waiters = new int[linkEnds];
    Arrays.stream(waitsOn).flatMapToInt(BitSet::stream).forEach(channel -> waiters[channel]++);
    Queue<Integer> free = new ArrayDeque<>();
    IntStream.range(0, linkEnds).filter(channel -> waiters[channel] == 0).forEach(free::add);
    int left = linkEnds;
    for (; !free.isEmpty(); left--) {
      waitsOn[free.remove()].stream().filter(next -> --waiters[next] == 0).forEach(free::add);
    }
    return left;
  }

  /**
   * The ports at which an endpoint's packets for another chassis enter each switch, if they arrive.
   */
  List<PortRef> route(PortRef source, ChassisName to) {
    int chassis = number(to);
    List<PortRef> route = new ArrayList<>();
    for (int at = number(source);
        at != NONE && route.size() <= linkEnds;
        at = onward[chassis][at]) {
      route.add(ports.get(at));
      if (chassisOf[at] == chassis) {
        return route;
      }
    }
    return List.of();
  }

  private void sendTo(Member to, ChassisRoutes routes) {
    int chassis = number(to.name());
    List<Destination> targets = to.topology().destinations();
    long[] arrivals = new long[ports.size()];
    long[] hopsSoFar = new long[ports.size()];
    for (int source = linkEnds; source < ports.size(); source++) {
      int at = source;
      int crossed = 0;
      while (chassisOf[at] != chassis && onward[chassis][at] != NONE && crossed++ < linkEnds) {
        at = cross(at, onward[chassis][at], targets.size());
      }
      arrivals[at]++;
      hopsSoFar[at] += crossed;
    }
    for (int at = 0; at < ports.size(); at++) {
      if (arrivals[at] > 0 && chassisOf[at] == chassis) {
        spread(to, routes, at, arrivals[at], hopsSoFar[at]);
      }
    }
  }

  private void spread(Member to, ChassisRoutes routes, int at, long flows, long hopsSoFar) {
    for (Destination target : to.topology().destinations()) {
      List<PortRef> exits = routes.local().path(to.topology(), ports.get(at).device(), target);
      if (!exits.isEmpty() && !target.port().equals(ports.get(at))) {
        deliver(at, exits, flows);
        hops += hopsSoFar;
      }
    }
  }

  private void deliver(int start, List<PortRef> exits, long flows) {
    int at = start;
    for (PortRef exit : exits.subList(0, exits.size() - 1)) {
      at = cross(at, across(exit), flows);
    }
    delivered += flows;
    hops += flows * exits.size();
  }

  private int cross(int from, int to, long flows) {
    load[to] += flows;
    if (from < linkEnds) {
      waitsOn[from].set(to);
    }
    return to;
  }

  private int across(PortRef exit) {
    int near = numbers.getOrDefault(exit, linkEnds);
    return near < linkEnds ? near ^ 1 : NONE;
  }

  private int number(PortRef port) {
    return Objects.requireNonNull(numbers.get(port));
  }

  private int number(ChassisName name) {
    return Objects.requireNonNull(chassisNumbers.get(name));
  }

  private static List<Topology.Trunk> links(RegionRequest region) {
    return Stream.concat(
            region.chassis().stream().flatMap(each -> each.topology().trunks().stream()),
            region.fibres().stream())
        .toList();
  }

  private static int[] switchesCrossed(int from, List<List<Integer>> neighbours) {
    int[] crossed = new int[neighbours.size()];
    crossed[from] = 1;
    Queue<Integer> reached = new ArrayDeque<>(List.of(from));
    while (!reached.isEmpty()) {
      int at = reached.remove();
      for (int next : neighbours.get(at)) {
        if (crossed[next] == 0) {
          crossed[next] = crossed[at] + 1;
          reached.add(next);
        }
      }
    }
    return crossed;
  }
}
