package rioja.fabric.driver;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.TableShape;

/** A switch's route table. Callers take turns, since some chips share a select register. */
public interface RouteTable {
  TableShape shape();

  /**
   * The settings under which each of these IDs is looked up in an entry of its own and a packet
   * with no route is dropped. Applying them to a switch that already has them disturbs nothing.
   * They may depend on the IDs' high bytes but never set the exit of an ID.
   *
   * <p>The probe ID needs no settings: it can be written on a switch straight from reset.
   *
   * @param ids the IDs of one chassis, and {@link DeviceId#SCOUT}
   * @param ports the ingress ports in use
   */
  List<Setting> settings(Set<DeviceId> ids, List<Integer> ports);

  /** The exit that packets for {@code id} take when they come in through {@code ingress}. */
  Exit read(int ingress, DeviceId id);

  /** The exits of many IDs, in their order. */
  default List<Exit> readAll(int ingress, Collection<DeviceId> ids) {
    return ids.stream().map(id -> read(ingress, id)).toList();
  }

  /** Sets the exit for all ingress ports in one step: a port, or {@link Exit#DROP}. */
  void write(DeviceId id, Exit exit);

  /** Sets it for one ingress port. On a switch with one table, it holds for all. */
  void write(int ingress, DeviceId id, Exit exit);

  /**
   * Names the entry that routes an ID of another chassis. IDs that share an entry give the same
   * name, as all 16-bit IDs of a chassis do on a two-level table.
   */
  DeviceId remoteEntry(DeviceId id);

  /**
   * The exit for an ID of another chassis at one ingress port. An entry that was never written
   * reads as {@link Exit#DROP} if that is what it does under {@link #settings}.
   */
  Exit readRemote(int ingress, DeviceId id);

  /**
   * Sets that exit to a port or to {@link Exit#DROP}, for every ID that shares the entry. On a
   * switch with one table, it holds for all ingress ports.
   */
  void writeRemote(int ingress, DeviceId id, Exit exit);

  /** Drops an ID of another chassis, and those that share its entry, at all ingress ports. */
  void dropRemote(DeviceId id);
}
