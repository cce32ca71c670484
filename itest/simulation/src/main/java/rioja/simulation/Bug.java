package rioja.simulation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.TableShape;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.PortEvents;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;
import rioja.nms.survey.Template;
import rioja.platform.BoardName;

/** Faults to plant in the controllers themselves, to show that the simulation would find them. */
public enum Bug {
  NONE,
  /** Lockouts of a controller's port are skipped, and read back as if they had been set. */
  NO_LOCKOUT,
  /** No switch is told the way back to a manager, under its own ID or the one it scouts with. */
  NO_RETURN_ROUTE,
  /** A region's CNMS sends additions before the removals that they need are in force. */
  EARLY_ADDITIONS,
  /** The managers are not told which networks are isolated. */
  NO_SCREENS,
  /** The managers are not told of the networks' paths. */
  NO_PINS,
  /** A coordinator's decisions never reach its etcd. */
  NO_DECISION,
  /** An agency can write a part that it has lost. */
  UNFENCED_PARTS;

  private static final int LOCKOUT = 0x2;

  void plant(Rig rig) {
    if (this == NO_LOCKOUT) {
      Map<String, Integer> pretended = new HashMap<>();
      rig.controllers()
          .forEach(
              board ->
                  board.wrapAdapter(
                      mport ->
                          new TappedMport(
                              mport,
                              (device, id, hops) -> withoutLockout(rig, device, pretended))));
    } else if (this == NO_RETURN_ROUTE) {
      Set<DeviceId> managers = new HashSet<>(Set.of(DeviceId.SCOUT));
      rig.chassis().controllers().forEach(board -> managers.add(board.id()));
      rig.drivers().replaceAll(driver -> new Forgetful(driver, managers));
    }
  }

  private static Registers withoutLockout(
      Rig rig, Registers device, Map<String, Integer> pretended) {
    Template template =
        Template.of(rig.site(), new BoardName(rig.controller(0).name().text())).orElseThrow();
    Map<Integer, Set<DeviceName>> controls = new HashMap<>();
    Wiring wiring = rig.chassis().wiring();
    for (Controller board : rig.controllers()) {
      PortRef port = wiring.peerOf(board.name().port(0)).orElseThrow();
      Device.Switch chip = (Device.Switch) wiring.device(port.device()).orElseThrow();
      controls
          .computeIfAbsent(
              new SerialPort(device, chip.chip().layout(), port.number()).controlOffset(),
              offset -> new HashSet<>())
          .add(chip.name());
    }
    return new Registers() {
      @Override
      public int read(int offset) {
        int held = device.read(offset);
        return isControllers(offset) ? pretended.getOrDefault(key(offset), held) : held;
      }

      @Override
      public void write(int offset, int value) {
        if (isControllers(offset) && (value & LOCKOUT) != 0) {
          pretended.put(key(offset), value);
          return;
        }
        if (isControllers(offset)) {
          pretended.remove(key(offset));
        }
        device.write(offset, value);
      }

      private boolean isControllers(int offset) {
        return controls.containsKey(offset)
            && template
                .switchTagged(device.read(Csr.COMPONENT_TAG))
                .filter(controls.get(offset)::contains)
                .isPresent();
      }

      private String key(int offset) {
        return (device.read(Csr.COMPONENT_TAG) >>> 16) + ":" + offset;
      }
    };
  }

  /** A driver that only claims to have written the entries of some IDs. */
  private record Forgetful(SwitchDriver real, Set<DeviceId> forgotten) implements SwitchDriver {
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
      return new ForgetfulChip(
          new ForgetfulTable(chip.routes(), forgotten), chip.events(), chip.portResetCommand());
    }
  }

  private record ForgetfulChip(RouteTable routes, PortEvents events, OptionalInt portResetCommand)
      implements SwitchChip {}

  private static final class ForgetfulTable implements RouteTable {
    private final RouteTable real;
    private final Set<DeviceId> forgotten;
    private Exit claimed = Exit.DROP;

    ForgetfulTable(RouteTable real, Set<DeviceId> forgotten) {
      this.real = real;
      this.forgotten = forgotten;
    }

    @Override
    public TableShape shape() {
      return real.shape();
    }

    @Override
    public List<Setting> settings(Set<DeviceId> ids, List<Integer> ports) {
      return real.settings(ids, ports);
    }

    @Override
    public Exit read(int ingress, DeviceId id) {
      return forgotten.contains(id) ? claimed : real.read(ingress, id);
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
      return real.readRemote(ingress, id);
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
      if (forgotten.contains(id)) {
        claimed = exit;
      } else {
        real.write(id, exit);
      }
    }
  }
}
