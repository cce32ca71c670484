package rioja.nms.component;

import java.util.List;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.Identity;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;

/**
 * Runs a real driver on a {@link Mockup}. Plain memory cannot act as a chip's route table, so the
 * entries that count are kept at offsets that no chip has.
 */
record MockupDriver(SwitchDriver real) implements SwitchDriver {
  private static final int NO_EXIT = -1;

  /** The port by which an ID leaves a switch, or a negative number. */
  static int exit(Registers chip, DeviceId id) {
    return chip.read(entry(id)) + NO_EXIT;
  }

  @Override
  public String name() {
    return real.name();
  }

  @Override
  public Match match(Identity identity, int features) {
    return real.match(identity, features);
  }

  @Override
  public SwitchChip open(Registers registers, SwitchFacts facts) {
    SwitchChip chip = real.open(registers, facts);
    return SwitchChip.of(
        new Table(chip.routes(), registers), chip.events(), chip.portResetCommand());
  }

  private static int entry(DeviceId id) {
    return -1 - id.value();
  }

  /** Each call also goes to the real table, only so that its code runs. */
  private record Table(RouteTable real, Registers chip) implements RouteTable {
    @Override
    public TableShape shape() {
      return real.shape();
    }

    @Override
    public List<Setting> settings(Set<DeviceId> ids, List<Integer> ports) {
      real.settings(ids, ports);
      return List.of();
    }

    @Override
    public Exit read(int ingress, DeviceId id) {
      real.read(ingress, id);
      int port = exit(chip, id);
      return port == NO_EXIT ? Exit.DROP : Exit.port(port);
    }

    @Override
    public void write(int ingress, DeviceId id, Exit exit) {
      real.write(ingress, id, exit);
    }

    @Override
    public DeviceId remoteEntry(DeviceId id) {
      return real.remoteEntry(id);
    }

    @Override
    public Exit readRemote(int ingress, DeviceId id) {
      real.readRemote(ingress, id);
      // No fibre of a mock-up has a link, so it has no route to another chassis.
      return Exit.DROP;
    }

    @Override
    public void writeRemote(int ingress, DeviceId id, Exit exit) {
      real.writeRemote(ingress, id, exit);
    }

    @Override
    public void dropRemote(DeviceId id) {
      real.dropRemote(id);
    }

    @Override
    public void write(DeviceId id, Exit exit) {
      real.write(id, exit);
      chip.write(entry(id), Exit.encode(exit, NO_EXIT) - NO_EXIT);
    }
  }
}
