package rioja.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.TableShape;
import rioja.site.Draft.Bay;
import rioja.site.Draft.EndpointPart;
import rioja.site.Draft.Place;
import rioja.site.Draft.Placement;
import rioja.site.Draft.SwitchPart;
import rioja.site.Draft.Template;

/**
 * Checks that IDs are distinct, free to use, and fit the tables. The chassis's ranges are apart.
 */
final class IdCheck {
  /** An endpoint with its ID as counted within the chassis, and the line that settles it. */
  private record Holder(int line, Place place, int offset) {}

  private final IdSize idSize;
  private final Faults faults;

  /** The full name of the endpoint that has each ID. */
  private final TreeMap<Integer, String> assigned = new TreeMap<>();

  IdCheck(IdSize idSize, Faults faults) {
    this.idSize = idSize;
    this.faults = faults;
  }

  /** Refuses one ID for two endpoints that can be fitted together. Its boards are sound. */
  void distinct(Template template) {
    Map<Integer, Holder> seen = new HashMap<>();
    for (Holder holder : holders(template)) {
      Holder first = seen.putIfAbsent(holder.offset(), holder);
      Place place = holder.place();
      if (first != null && !(place.inSlot() && place.slot().equals(first.place().slot()))) {
        faults.add(
            new Flaw(
                holder.line(),
                "%s: duplicate ID 0x%02X: %s has it, and so has %s (line %d)",
                template.title(),
                holder.offset(),
                place,
                first.place(),
                first.line()));
      }
    }
  }

  /** How many IDs in a row a chassis of this template takes. */
  static int span(Template template) {
    return holders(template).stream().mapToInt(Holder::offset).max().orElse(0) + 1;
  }

  void assign(Placement chassis) {
    for (Holder holder : holders(chassis.template())) {
      String name = chassis.name() + "/" + holder.place();
      int id = chassis.ids().first() + holder.offset();
      if (id > chassis.ids().last()) {
        throw new Flaw(
            holder.line(),
            "%s would get ID 0x%02X, beyond the IDs of chassis %s, %s (line %d)",
            name,
            id,
            chassis.name(),
            chassis.ids(),
            chassis.ids().line());
      }
      if ((id & 0xFF) == DeviceId.SCOUT.device() || id == idSize.probe().value()) {
        faults.add(
            new Flaw(
                holder.line(), "%s would get ID %s, which is reserved", name, new DeviceId(id)));
      }
      assigned.put(id, name);
    }
  }

  /** A chassis with fibres routes the IDs of the whole site. All chassis have been assigned. */
  void fitTables(Placement chassis, boolean hasFibres) {
    Map.Entry<Integer, String> highest =
        hasFibres ? assigned.lastEntry() : assigned.floorEntry(chassis.ids().last());
    for (Place place : chassis.template().places()) {
      if (highest != null && shape(place) instanceof TableShape.Flat table) {
        boolean endpoint = highest.getKey() > table.highest().value();
        if (endpoint || table.highest().compareTo(DeviceId.SCOUT) < 0) {
          throw new Flaw(
              place.part().line(),
              "the table of %s/%s ends at %s, so it cannot hold %s",
              chassis.name(),
              place,
              table.highest(),
              describe(endpoint ? highest.getKey() : DeviceId.SCOUT.value()));
        }
      }
    }
  }

  /** Refuses an unmanaged ID whose table entry Rioja needs. All chassis have been assigned. */
  void unmanaged(Placement chassis) {
    if (chassis.unmanaged().isEmpty()) {
      return;
    }
    boolean twoLevel =
        chassis.template().places().stream().anyMatch(p -> shape(p) instanceof TableShape.TwoLevel);
    IntUnaryOperator entry = id -> twoLevel ? twoLevelEntry(id, chassis.number()) : id;
    Map<Integer, Integer> needed = new HashMap<>();
    Stream.concat(
            assigned.keySet().stream(), Stream.of(DeviceId.SCOUT.value(), idSize.probe().value()))
        .forEach(id -> needed.putIfAbsent(entry.applyAsInt(id), id));
    faults.attemptEach(
        chassis.unmanaged(),
        range -> {
          for (int id = range.first(); id <= range.last(); id++) {
            requireFree(range.line(), id, needed.get(entry.applyAsInt(id)), chassis);
          }
        });
  }

  private void requireFree(int line, int id, @Nullable Integer rival, Placement chassis) {
    if (rival == null) {
      return;
    }
    if (rival == id || assigned.containsKey(id)) {
      throw new Flaw(line, "%s cannot be unmanaged", describe(id));
    }
    throw new Flaw(
        line,
        "in chassis %s the unmanaged ID %s shares a table entry with %s",
        chassis.name(),
        new DeviceId(id),
        describe(rival));
  }

  /** High byte 0 and the chassis's own lead to one table by low byte; any other has one entry. */
  private static int twoLevelEntry(int id, int ownDomain) {
    int domain = id >>> 8;
    return domain == 0 || domain == ownDomain ? id & 0xFF : domain << 8;
  }

  private String describe(int id) {
    String owner = assigned.get(id);
    return owner == null
        ? "the reserved ID " + new DeviceId(id)
        : "the ID " + new DeviceId(id) + " of " + owner;
  }

  private static @Nullable TableShape shape(Place place) {
    return place.part() instanceof SwitchPart part ? part.model().chip().shape() : null;
  }

  private static List<Holder> holders(Template template) {
    List<Holder> holders = new ArrayList<>();
    for (Place place : template.places()) {
      if (place.part() instanceof EndpointPart part) {
        Bay slot = template.slots().get(place.slot());
        holders.add(
            slot == null
                ? new Holder(part.line(), place, part.id())
                : new Holder(slot.line(), place, slot.base() + part.id()));
      }
    }
    return holders;
  }
}
