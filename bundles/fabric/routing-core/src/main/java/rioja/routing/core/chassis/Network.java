package rioja.routing.core.chassis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.routing.RoutingRequest;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Turn;

/** A request in the form that searches need: numbered switches, joined by channels. */
final class Network {
  static final int FAR = Integer.MAX_VALUE / 2;

  private final RoutingRequest request;
  private final List<Topology.Node> switches;
  private final Map<DeviceName, Integer> numbers = new HashMap<>();
  private final List<List<Channel>> leaving = new ArrayList<>();
  private final List<List<Channel>> arriving = new ArrayList<>();
  private final Map<Integer, int[]> distances = new HashMap<>();

  Network(RoutingRequest request) {
    this.request = request;
    switches = request.topology().switches();
    for (Topology.Node node : switches) {
      numbers.put(node.name(), numbers.size());
      leaving.add(new ArrayList<>());
      arriving.add(new ArrayList<>());
    }
    for (Topology.Trunk trunk : request.topology().trunks()) {
      connect(trunk.a(), trunk.b(), trunk.weight());
      connect(trunk.b(), trunk.a(), trunk.weight());
    }
    for (int at = 0; at < size(); at++) {
      permitTurns(at);
    }
  }

  int size() {
    return switches.size();
  }

  DeviceName name(int at) {
    return switches.get(at).name();
  }

  int switchOf(PortRef port) {
    return Objects.requireNonNull(numbers.get(port.device()), "a port of an unlisted switch");
  }

  List<Channel> leaving(int at) {
    return leaving.get(at);
  }

  List<Channel> arriving(int at) {
    return arriving.get(at);
  }

  /** For each switch, whether its table can hold an ID. */
  boolean[] holders(DeviceId id) {
    Map<TableShape, Boolean> answers = new HashMap<>();
    boolean[] holds = new boolean[size()];
    for (int at = 0; at < size(); at++) {
      holds[at] = answers.computeIfAbsent(switches.get(at).shape(), s -> s.holds(List.of(id)));
    }
    return holds;
  }

  /** For each switch, how many of its endpoints send to this destination. */
  int[] flowsTo(Destination destination) {
    int[] flows = new int[size()];
    for (Destination source : request.topology().destinations()) {
      if (!source.equals(destination) && request.wanted().test(source.id(), destination.id())) {
        flows[switchOf(source.port())]++;
      }
    }
    return flows;
  }

  /** The distance from each switch to {@code goal} if every turn were permitted. */
  int[] distancesTo(int goal) {
    return distances.computeIfAbsent(goal, this::measure);
  }

  private int[] measure(int goal) {
    int[] distance = new int[size()];
    Arrays.fill(distance, FAR);
    distance[goal] = 0;
    Queue<Integer> improved = new ArrayDeque<>(List.of(goal));
    while (!improved.isEmpty()) {
      for (Channel channel : arriving(improved.remove())) {
        if (distance[channel.to] + channel.weight < distance[channel.from]) {
          distance[channel.from] = distance[channel.to] + channel.weight;
          improved.add(channel.from);
        }
      }
    }
    return distance;
  }

  private void connect(PortRef from, PortRef to, int weight) {
    Channel channel = new Channel(switchOf(from), from.number(), switchOf(to), to.number(), weight);
    leaving(channel.from).add(channel);
    arriving(channel.to).add(channel);
  }

  private void permitTurns(int at) {
    for (Channel in : arriving(at)) {
      for (Channel out : leaving(at)) {
        if (request.permitted().contains(new Turn(name(at), in.entryPort, out.exitPort))) {
          in.onward.set(out.exitPort);
        }
      }
    }
  }
}
