package rioja.routing.core.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.Topology;

/**
 * A region in numbers, since a large one has millions of table entries.
 *
 * <p>A <em>channel</em> is one direction of a trunk or fibre. An <em>inlet</em> is a way into a
 * switch: the channels come first, under their own numbers, and then the endpoints. A <em>turn</em>
 * is an inlet with a channel that leaves its switch. Nobody changes the arrays that this hands out.
 */
public final class Graph {
  public static final int NONE = -1;

  private final List<Member> members;
  private final List<Topology.Node> switches = new ArrayList<>();
  private final Map<DeviceName, Integer> switchNumbers = new HashMap<>();
  private final List<PortRef> ports = new ArrayList<>();
  private final Map<PortRef, Integer> inletNumbers = new HashMap<>();
  private final int firstFibre;
  private final int[] weight;
  private final int[] firstSwitch;
  private final int[] chassisOf;
  private final int[] switchOf;
  private final boolean[] frozen;
  private final boolean[] flat;
  private final int[] attached;
  private final int[][] exits;
  private final int[] entryOf;
  private final int[] placeAmongExits;
  private final int[] firstTurn;
  private final int[] inletOfTurn;

  public Graph(RegionRequest request) {
    members = request.chassis();
    List<Topology.Trunk> links = new ArrayList<>();
    firstSwitch = new int[members.size() + 1];
    for (int chassis = 0; chassis < members.size(); chassis++) {
      switches.addAll(members.get(chassis).topology().switches());
      links.addAll(members.get(chassis).topology().trunks());
      firstSwitch[chassis + 1] = switches.size();
    }
    firstFibre = 2 * links.size();
    links.addAll(request.fibres());
    weight = links.stream().flatMapToInt(l -> IntStream.of(l.weight(), l.weight())).toArray();
    links.forEach(link -> ports.addAll(List.of(link.b(), link.a())));
    members.forEach(m -> m.topology().destinations().forEach(each -> ports.add(each.port())));
    switches.forEach(node -> switchNumbers.put(node.name(), switchNumbers.size()));
    chassisOf =
        IntStream.range(0, members.size())
            .flatMap(c -> members.get(c).topology().switches().stream().mapToInt(node -> c))
            .toArray();
    switchOf = ports.stream().mapToInt(port -> switchNamed(port.device())).toArray();
    frozen = new boolean[switches()];
    flat = new boolean[switches()];
    for (int at = 0; at < switches(); at++) {
      frozen[at] = members.get(chassisOf[at]).frozen();
      flat[at] = !frozen[at] && !switches.get(at).shape().perIngress();
    }
    attached = new int[switches()];
    IntStream.range(channels(), inlets()).forEach(source -> attached[switchOf[source]]++);
    placeAmongExits = new int[channels()];
    exits = listExits();
    entryOf = numberEntries();
    firstTurn = new int[inlets() + 1];
    for (int inlet = 0; inlet < inlets(); inlet++) {
      firstTurn[inlet + 1] = firstTurn[inlet] + exits[switchOf[inlet]].length;
    }
    inletOfTurn = new int[turns()];
    for (int inlet = 0; inlet < inlets(); inlet++) {
      Arrays.fill(inletOfTurn, firstTurn[inlet], firstTurn[inlet + 1], inlet);
    }
  }

  public static int reverse(int channel) {
    return channel ^ 1;
  }

  public int chassis() {
    return members.size();
  }

  public int switches() {
    return switches.size();
  }

  public int channels() {
    return weight.length;
  }

  public int inlets() {
    return switchOf.length;
  }

  public int turns() {
    return firstTurn[inlets()];
  }

  /** The channels from this one on are fibres. */
  public int firstFibre() {
    return firstFibre;
  }

  public boolean isFibre(int inlet) {
    return inlet >= firstFibre && inlet < channels();
  }

  public int weight(int channel) {
    return weight[channel];
  }

  public int from(int channel) {
    return switchOf[reverse(channel)];
  }

  public int to(int inlet) {
    return switchOf[inlet];
  }

  /** The channels that leave a switch, rising. */
  public int[] exits(int at) {
    return exits[at];
  }

  /** A chassis's switches are numbered from this one up to the first of the next chassis. */
  public int firstSwitch(int chassis) {
    return firstSwitch[chassis];
  }

  /** Whether a switch has a fibre. */
  public boolean isGateway(int at) {
    return exits[at].length > 0 && isFibre(exits[at][exits[at].length - 1]);
  }

  public int chassisOf(int at) {
    return chassisOf[at];
  }

  /** Whether all inlets of a switch must agree on an exit that is still to be chosen. */
  public boolean isFlat(int at) {
    return flat[at];
  }

  public boolean isFrozen(int at) {
    return frozen[at];
  }

  /** The number of endpoints in a chassis. */
  public int endpoints(int chassis) {
    return member(chassis).topology().destinations().size();
  }

  /** The number of endpoints that use the same entries as this one, itself included. */
  public int sharers(int source) {
    return flat[to(source)] ? attached[to(source)] : 1;
  }

  /** The number of endpoints on a switch. */
  public int attached(int at) {
    return attached[at];
  }

  public int turn(int inlet, int exit) {
    return firstTurn[inlet] + placeAmongExits[exit];
  }

  public int inletOf(int turn) {
    return inletOfTurn[turn];
  }

  public int exitOf(int turn) {
    int inlet = inletOfTurn[turn];
    return exits[switchOf[inlet]][turn - firstTurn[inlet]];
  }

  int firstTurn(int inlet) {
    return firstTurn[inlet];
  }

  /** The inlet whose table this one uses: its own, or on a flat switch the first. */
  int entryOf(int inlet) {
    return entryOf[inlet];
  }

  Member member(int chassis) {
    return members.get(chassis);
  }

  Topology.Node node(int at) {
    return switches.get(at);
  }

  PortRef ingressPort(int inlet) {
    return ports.get(inlet);
  }

  int exitPort(int channel) {
    return ports.get(reverse(channel)).number();
  }

  int inletAt(PortRef port) {
    return inletNumbers.getOrDefault(port, NONE);
  }

  /** The channel that leaves a switch by a port, if any does. */
  int exitAt(int at, int port) {
    for (int exit : exits[at]) {
      if (exitPort(exit) == port) {
        return exit;
      }
    }
    return NONE;
  }

  int switchNamed(DeviceName name) {
    Integer number = switchNumbers.get(name);
    if (number == null) {
      throw new IllegalArgumentException("a link ends at " + name + ", which no chassis lists");
    }
    return number;
  }

  private int[][] listExits() {
    int[] count = new int[switches()];
    for (int channel = 0; channel < channels(); channel++) {
      placeAmongExits[channel] = count[from(channel)]++;
    }
    int[][] leaving = Arrays.stream(count).mapToObj(int[]::new).toArray(int[][]::new);
    for (int channel = 0; channel < channels(); channel++) {
      leaving[from(channel)][placeAmongExits[channel]] = channel;
    }
    return leaving;
  }

  private int[] numberEntries() {
    int[] entries = new int[inlets()];
    Map<Integer, Integer> shared = new HashMap<>();
    for (int inlet = 0; inlet < inlets(); inlet++) {
      int own = inlet;
      if (inletNumbers.put(ports.get(inlet), inlet) != null) {
        throw new IllegalArgumentException("two links end at " + ports.get(inlet));
      }
      if (isFibre(inlet) && flat[to(inlet)]) {
        throw new IllegalArgumentException(
            "a fibre ends at " + ports.get(inlet) + ", which has no table of its own");
      }
      entries[inlet] = flat[to(inlet)] ? shared.computeIfAbsent(to(inlet), at -> own) : own;
    }
    return entries;
  }
}
