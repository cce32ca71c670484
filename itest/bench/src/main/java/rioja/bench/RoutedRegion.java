package rioja.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.nms.ChassisView;
import rioja.networks.plan.Atlas;
import rioja.overlay.Cell;
import rioja.overlay.Gazetteer;
import rioja.platform.Json;
import rioja.routing.balanced.BalancedEngine;
import rioja.simulation.Rig;
import rioja.simulation.network.NetworkJudge;
import rioja.simulation.region.Headquarters;

/** A region as its real managers and its CNMS have routed it, on the twin in simulated time. */
final class RoutedRegion {
  private static final ObjectMapper JSON = Json.newMapper();

  private final Gazetteer gazetteer;
  private final List<ChassisView> views;
  private final JsonNode dump;

  RoutedRegion(DualStars fabric) throws IOException {
    Rig rig = new Rig(fabric.json());
    rig.useEngine(Optional.of(new BalancedEngine()));
    Headquarters headquarters = new Headquarters(rig, new SplittableRandom(0));
    rig.startAll();
    headquarters.settle();
    gazetteer = new Gazetteer(rig.site());
    views = rig.crews().stream().map(crew -> crew.view().orElseThrow()).toList();
    dump = JSON.readTree(rig.twin().dump());
  }

  Atlas atlas() {
    Set<ChassisName> home = views.stream().map(ChassisView::chassis).collect(Collectors.toSet());
    return new Atlas(gazetteer, home, views, Set.of(), Optional.empty());
  }

  /** The unjoined pairs and the overbooked links, were these entries laid over the twin's. */
  List<String> faults(List<NetworkSpec> accepted, Map<Cell, Integer> entries) {
    JsonNode laid = dump.deepCopy();
    entries.forEach(
        (cell, port) -> {
          int first = cell.id().value();
          int last = cell.remote() ? first | 0xFF : first;
          routes(laid, cell.ingress()).insertArray(0).add(first).add(last).add(port);
        });
    NetworkJudge judge = new NetworkJudge(laid, any -> NetworkJudge.USUAL_CAPACITY);
    List<NetworkJudge.Network> networks =
        accepted.stream().map(spec -> NetworkJudge.Network.of(spec, true)).toList();
    return Stream.concat(judge.disconnected(networks).stream(), judge.overbooked(networks).stream())
        .toList();
  }

  /**
   * Gives a port a table of its own, ahead of the others. Members use no entry that is not held.
   */
  private static ArrayNode routes(JsonNode dump, PortRef ingress) {
    ArrayNode tables = (ArrayNode) dump.path("tables").path(ingress.device().text());
    for (JsonNode table : tables) {
      if (table.path("laidAt").asInt(-1) == ingress.number()) {
        return (ArrayNode) table.path("routes");
      }
    }
    ObjectNode own = tables.insertObject(0).put("laidAt", ingress.number());
    own.putArray("ingress").add(ingress.number());
    return own.putArray("routes");
  }
}
