package rioja.fabric;

import java.util.Collection;
import java.util.stream.Collectors;

/** What a switch's route table can hold. */
public sealed interface TableShape {
  /** Whether each ingress port has a table of its own. */
  boolean perIngress();

  /** Whether each of these IDs can have an exit of its own. */
  boolean holds(Collection<DeviceId> ids);

  /** One entry for each ID up to a limit, shared by all ingress ports. */
  record Flat(DeviceId highest) implements TableShape {
    @Override
    public boolean perIngress() {
      return false;
    }

    @Override
    public boolean holds(Collection<DeviceId> ids) {
      return ids.stream().allMatch(id -> id.compareTo(highest) <= 0);
    }
  }

  /**
   * For each ingress port, a table by high byte. Its entries name an exit or lead on to one of a
   * few tables by low byte.
   */
  record TwoLevel(int deviceTables) implements TableShape {
    @Override
    public boolean perIngress() {
      return true;
    }

    @Override
    public boolean holds(Collection<DeviceId> ids) {
      return ids.stream()
          .distinct()
          .collect(Collectors.groupingBy(DeviceId::device, Collectors.counting()))
          .values()
          .stream()
          .allMatch(sharingLowByte -> sharingLowByte <= deviceTables);
    }
  }
}
