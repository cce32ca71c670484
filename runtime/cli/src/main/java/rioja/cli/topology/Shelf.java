package rioja.cli.topology;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.cli.topology.Snapshot.Position;
import rioja.fabric.ChassisName;
import rioja.fabric.SlotName;
import rioja.http.documents.Silence;

/**
 * One chassis of a snapshot, arranged as it is built.
 *
 * @param switches those outside the slots
 * @param nodes those outside the slots
 */
record Shelf(
    ChassisName name,
    boolean silent,
    List<Position> switches,
    List<Position> nodes,
    Map<SlotName, List<Position>> slots) {
  static List<Shelf> of(Snapshot snapshot) {
    Set<ChassisName> silent =
        snapshot.silent().stream().map(Silence::chassis).collect(Collectors.toSet());
    Map<ChassisName, Shelf> all = new LinkedHashMap<>();
    for (ChassisName name : snapshot.chassis()) {
      all.put(
          name,
          new Shelf(
              name,
              silent.contains(name),
              new ArrayList<>(),
              new ArrayList<>(),
              new LinkedHashMap<>()));
    }
    snapshot
        .positions()
        .forEach(each -> Objects.requireNonNull(all.get(each.name().chassis())).add(each));
    return List.copyOf(all.values());
  }

  String title() {
    return name + (silent ? " (silent: not up to date)" : "");
  }

  private void add(Position device) {
    device
        .name()
        .slot()
        .map(slot -> slots.computeIfAbsent(slot, any -> new ArrayList<>()))
        .orElse(device instanceof Snapshot.Switch ? switches : nodes)
        .add(device);
  }
}
