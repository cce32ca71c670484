package rioja.nms.overlay;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.network.Overlay;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Template;
import rioja.overlay.Cell;
import rioja.overlay.Gazetteer;
import rioja.overlay.Terrain;

/** An overlay, entry by entry, for the switches that were reached. */
final class Wishes {
  private final Overlay overlay;
  private final Screens screens;
  private final Set<PortRef> ports;

  /** An overlay mostly shares its layers with the last. */
  private final IdentityHashMap<Overlay.Layer, Map<Cell, Integer>> pins = new IdentityHashMap<>();

  private final Map<NetworkSpec, List<Cell>> seals = new HashMap<>();
  private final Set<Cell> sealed = new HashSet<>();
  private final Set<Cell> footprint = new HashSet<>();

  /** How many layers hold each entry. */
  private final Map<Cell, Integer> holders = new HashMap<>();

  private @Nullable Paths paths;

  Wishes(Overlay overlay, Screens screens, @Nullable Wishes last) {
    this.overlay = overlay;
    this.screens = screens;
    ports = screens.fabric().ports().keySet();
    Optional<Wishes> usable =
        Optional.ofNullable(last).filter(each -> each.isFor(screens.template(), screens.fabric()));
    for (Overlay.Layer layer : overlay.networks()) {
      pins.put(
          layer,
          usable.map(each -> each.pins.get(layer)).orElseGet(() -> Cell.unpack(layer.pins())));
      if (layer.spec().isolated()) {
        seals.put(
            layer.spec(),
            usable
                .map(each -> each.seals.get(layer.spec()))
                .orElseGet(() -> screens.around(layer.spec()).toList()));
      }
    }
    seals.values().forEach(sealed::addAll);
    paths = last == null ? null : last.paths;
    usable.ifPresent(each -> holders.putAll(each.holders));
    IdentityHashMap<Overlay.Layer, Map<Cell, Integer>> before =
        usable.isPresent() ? usable.get().pins : new IdentityHashMap<>();
    count(before, pins, -1);
    count(pins, before, 1);
    footprint.addAll(holders.keySet());
    footprint.addAll(sealed);
    screens.atGateways().forEach(footprint::add);
    footprint.removeIf(cell -> !canCover(cell));
  }

  boolean isFor(Overlay wanted, Template template, Fabric fabric) {
    return isFor(template, fabric) && overlay.equals(wanted);
  }

  /** Every entry that may have to differ from the ordinary routes. */
  Set<Cell> footprint() {
    return footprint;
  }

  /** The entries in which a predecessor may have left what is no longer wanted. */
  Set<Cell> leftovers() {
    return overlay.retired().stream()
        .flatMap(
            layer ->
                Stream.concat(
                    Cell.unpack(layer.pins()).keySet().stream(),
                    layer.spec().isolated() ? screens.around(layer.spec()) : Stream.empty()))
        .filter(this::canCover)
        .collect(Collectors.toSet());
  }

  boolean areMetBy(Map<Cell, Exit> held) {
    return pins.values().stream()
        .flatMap(each -> each.entrySet().stream())
        .filter(pin -> held.containsKey(pin.getKey()))
        .allMatch(pin -> Exit.port(pin.getValue()).equals(held.get(pin.getKey())));
  }

  Design on(Terrain terrain) {
    paths = new Paths(terrain, sealed, overlay.networks().stream().map(pins::get).toList(), paths);
    return new Design(terrain, paths, sealed);
  }

  private void count(
      IdentityHashMap<Overlay.Layer, Map<Cell, Integer>> layers,
      IdentityHashMap<Overlay.Layer, Map<Cell, Integer>> except,
      int change) {
    layers.forEach(
        (layer, cells) -> {
          if (!except.containsKey(layer)) {
            for (Cell cell : cells.keySet()) {
              holders.merge(cell, change, (had, more) -> had + more == 0 ? null : had + more);
            }
          }
        });
  }

  private boolean isFor(Template template, Fabric fabric) {
    return screens.template().equals(template)
        && ports.equals(fabric.ports().keySet())
        && screens.fabric().boards().equals(fabric.boards());
  }

  /** Records may date from another revision of the site. */
  private boolean canCover(Cell cell) {
    Gazetteer gazetteer = screens.gazetteer();
    return ports.contains(cell.ingress())
        && !gazetteer.isFlat(cell.at())
        && (cell.remote()
            ? gazetteer.ownerOf(cell).isPresent()
            : screens.template().ids().contains(cell.id()));
  }
}
