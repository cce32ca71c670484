package rioja.site;

import java.util.BitSet;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.platform.RefusedException;
import rioja.site.Draft.IdRange;
import rioja.site.Draft.Placement;
import rioja.site.Draft.Template;

/** Finds room for one more chassis of a template. It never moves another to make room. */
final class IdSpace {
  private final Draft site;
  private final Template template;

  IdSpace(Draft site, Template template) {
    this.site = site;
    this.template = template;
  }

  /** A high byte with an unmanaged ID in it is not free, since its IDs share a table entry. */
  int lowestNumber() {
    BitSet taken = new BitSet();
    site.chassis().forEach(chassis -> taken.set(chassis.number()));
    unmanaged().forEach(range -> taken.set(range.first() >> 8, (range.last() >> 8) + 1));
    int number = taken.nextClearBit(1);
    if (number > Placement.HIGHEST_NUMBER) {
      throw exhausted(
          "1 chassis number is needed, and 0 of %d are free: %d belong to chassis, %d to unmanaged IDs"
              .formatted(
                  Placement.HIGHEST_NUMBER,
                  site.chassis().size(),
                  Placement.HIGHEST_NUMBER - site.chassis().size()));
    }
    return number;
  }

  /** The lowest range of 8-bit IDs that just holds the template. */
  IdRange lowestRange() {
    BitSet free = new BitSet();
    free.set(0, DeviceId.SCOUT.value());
    Stream.concat(site.chassis().stream().map(Placement::ids), unmanaged())
        .forEach(range -> free.clear(range.first(), range.last() + 1));
    int needed = IdCheck.span(template);
    IdRange largest = null;
    for (int first = free.nextSetBit(0); first >= 0; ) {
      IdRange gap = new IdRange(Draft.NO_LINE, first, free.nextClearBit(first) - 1);
      if (gap.size() >= needed) {
        return new IdRange(Draft.NO_LINE, first, first + needed - 1);
      }
      largest = largest == null || gap.size() > largest.size() ? gap : largest;
      first = free.nextSetBit(gap.last() + 1);
    }
    throw exhausted(
        "%s needs %d IDs in a row, %d are free, and the largest gap holds %s"
            .formatted(
                template.title(),
                needed,
                free.cardinality(),
                largest == null ? "0" : largest.size() + " (" + largest + ")"));
  }

  private Stream<IdRange> unmanaged() {
    return Stream.concat(
        template.unmanaged().stream(),
        site.chassis().stream().flatMap(chassis -> chassis.unmanaged().stream()));
  }

  private static RefusedException exhausted(String numbers) {
    return new RefusedException(
        RefusedException.Reason.CONFLICT, "the ID space is exhausted: " + numbers);
  }
}
