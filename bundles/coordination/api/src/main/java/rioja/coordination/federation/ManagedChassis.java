package rioja.coordination.federation;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.site.Chassis;

/**
 * What a chassis takes for itself in a whole federation.
 *
 * @param ids those of 8 bits. With 16 there are none, since the number stands for them all
 */
public record ManagedChassis(ChassisName name, int number, IdSize idBits, List<DeviceId> ids) {
  private static final int MOST_IDS = 256;

  public ManagedChassis {
    Objects.requireNonNull(name, "a chassis needs a name");
    Objects.requireNonNull(idBits, "a chassis needs an ID size");
    ids = List.copyOf(ids);
    if (ids.size() > MOST_IDS) {
      throw new IllegalArgumentException("a chassis lists at most " + MOST_IDS + " IDs");
    }
  }

  public static ManagedChassis of(Chassis chassis) {
    List<DeviceId> ids = chassis.idSize() == IdSize.BITS_8 ? List.copyOf(chassis.ids()) : List.of();
    return new ManagedChassis(chassis.name(), chassis.number(), chassis.idSize(), ids);
  }

  /** What both take, in words such as "the number 3". */
  public Optional<String> sharedWith(ManagedChassis other) {
    if (name.equals(other.name)) {
      return Optional.of("the name " + name);
    }
    if (number == other.number) {
      return Optional.of("the number " + number);
    }
    return ids.stream().filter(other.ids::contains).findFirst().map(id -> "the ID " + id);
  }
}
