package rioja.routing.balanced;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.routing.RegionRequest.Member;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Topology.Destination;
import rioja.fabric.routing.Topology.Node;
import rioja.fabric.routing.Topology.Trunk;

/**
 * Cold regions of any shape: chassis of one to seven switches, some flat and some with no endpoint,
 * parallel and slow links, fibres on any switch that can take one, and now and then an island.
 */
final class RandomRegion {
  private final Random random;
  private final Map<DeviceName, Integer> portsUsed = new HashMap<>();

  private RandomRegion(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  static RegionRequest of(long seed) {
    return new RandomRegion(seed).region();
  }

  private RegionRequest region() {
    int size = 2 + random.nextInt(7);
    List<Member> members = new ArrayList<>();
    List<Trunk> fibres = new ArrayList<>();
    for (int c = 0; c < size; c++) {
      members.add(chassis(c));
      if (c > 0 && random.nextInt(12) > 0) {
        fibres.add(link(gateway(members.get(random.nextInt(c))), gateway(members.get(c))));
      }
    }
    for (int more = random.nextInt(2 * size); more > 0; more--) {
      Member a = any(members);
      Member b = any(members);
      if (!a.equals(b)) {
        fibres.add(link(gateway(a), gateway(b)));
      }
    }
    return new RegionRequest(members, fibres);
  }

  private Member chassis(int number) {
    List<Node> switches = new ArrayList<>();
    List<Trunk> trunks = new ArrayList<>();
    List<Destination> endpoints = new ArrayList<>();
    for (int size = 1 + random.nextInt(7); switches.size() < size; ) {
      boolean first = switches.isEmpty();
      Node node = new Node(new DeviceName("c" + number + "/sw" + switches.size()), shape(first));
      if (!first) {
        trunks.add(link(any(switches), node));
      }
      switches.add(node);
      for (int count = random.nextInt(3) + (first ? 1 : 0); count > 0; count--) {
        DeviceId id = new DeviceId((number + 1) << 8 | endpoints.size());
        endpoints.add(new Destination(id, freePort(node), endpoints.isEmpty()));
      }
    }
    for (int more = random.nextInt(switches.size() + 1); more > 0; more--) {
      Node a = any(switches);
      Node b = any(switches);
      if (!a.equals(b)) {
        trunks.add(link(a, b));
      }
    }
    Topology topology = new Topology(switches, trunks, endpoints);
    return new Member(new ChassisName("c" + number), topology, ChassisRoutes.EMPTY, false);
  }

  private TableShape shape(boolean mustTakeFibres) {
    return mustTakeFibres || random.nextInt(3) > 0
        ? new TableShape.TwoLevel(1)
        : new TableShape.Flat(new DeviceId(0xFFFF));
  }

  private Node gateway(Member member) {
    return any(member.topology().switches().stream().filter(n -> n.shape().perIngress()).toList());
  }

  private Trunk link(Node a, Node b) {
    return new Trunk(freePort(a), freePort(b), random.nextInt(8) == 0 ? 3 : 1);
  }

  private PortRef freePort(Node node) {
    return node.name().port(portsUsed.merge(node.name(), 1, Integer::sum) - 1);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
