package rioja.nms.access;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.routing.RouteTables.Entry;

/**
 * Steers maintenance transactions for one piece of work, and repeats those that get no response.
 *
 * <p>Requests follow the probe ID's entries. Responses follow the routes to the controller's own ID
 * while those work. Where they do not, mending them blindly could close a dependency cycle, so the
 * controller borrows the scout ID instead and lays entries for that. Neither ID is ever assigned,
 * so finding the way changes no route.
 */
public final class Navigator implements AutoCloseable {
  private static final int ANY_DISTANCE = 0xFF;
  private static final int ATTEMPTS = 6;
  private static final int ATTEMPTS_UNDER_OWN_ID = 2;

  private final Mport mport;
  private final DeviceId ownId;
  private final DeviceId probe;
  private final Runnable counter;
  private final Map<Entry, Integer> pointed = new HashMap<>();
  private @Nullable DeviceName confirmed;
  private @Nullable PortRef lastDoor;
  private boolean scouting;

  /** Runs {@code counter} once for each remote transaction. */
  public Navigator(Mport mport, DeviceId ownId, Runnable counter) {
    this.mport = mport;
    this.ownId = ownId;
    this.probe = mport.idSize().probe();
    this.counter = counter;
  }

  /** Whatever device lies at the end of this way. */
  public Registers to(Way way) {
    return registers(access -> transact(way, null, ATTEMPTS, access));
  }

  /** The same, for writes that must not be repeated. */
  public Registers once(Way way) {
    return registers(access -> transact(way, null, 1, access));
  }

  /** A known switch. Its tag is checked whenever the way to it was laid anew. */
  public Registers to(ReachedSwitch target) {
    return registers(access -> transact(target.way(), target, ATTEMPTS, access));
  }

  /** The endpoint beyond a port, by its ordinary routes, there and back. */
  public Registers routedTo(DeviceId endpoint, PortRef attachment) {
    Registers remote = counted(mport.remote(endpoint, ANY_DISTANCE));
    return registers(
        access -> {
          lastDoor = attachment;
          scout(false);
          for (int attempt = 1; ; attempt++) {
            try {
              return access.applyAsInt(remote);
            } catch (NoResponseException silence) {
              if (attempt == ATTEMPTS) {
                throw silence;
              }
            }
          }
        });
  }

  public SwitchChip chip(ReachedSwitch target) {
    return target.driver().open(to(target), target.facts());
  }

  public SerialPort port(ReachedSwitch target, int number) {
    return new SerialPort(to(target), target.facts().map(), number);
  }

  /** The switch port in front of the device that was addressed last. */
  public Optional<PortRef> lastDoor() {
    return Optional.ofNullable(lastDoor);
  }

  /** Forgets the entries laid in a switch, because another has taken its place. */
  public void forget(DeviceName name) {
    pointed.keySet().removeIf(entry -> entry.at().equals(name));
    confirmed = null;
  }

  /** Gives the controller its own ID back. */
  @Override
  public void close() {
    scout(false);
  }

  private int transact(
      Way way, @Nullable ReachedSwitch expected, int attempts, ToIntFunction<Registers> access) {
    boolean wasScouting = scouting;
    for (int attempt = 1; ; attempt++) {
      try {
        aim(way);
        lastDoor = doorAtEndOf(way);
        Registers target = atHop(way.hops());
        if (expected != null) {
          confirm(expected, target);
        }
        return access.applyAsInt(target);
      } catch (NoResponseException silence) {
        if (attempt == attempts) {
          scout(wasScouting);
          throw silence;
        }
        if (attempt == ATTEMPTS_UNDER_OWN_ID && way.via() != null) {
          scout(true);
        }
      }
    }
  }

  private static @Nullable PortRef doorAtEndOf(Way way) {
    return way.via() == null ? null : way.via().name().port(way.exit());
  }

  private void aim(Way way) {
    ReachedSwitch via = way.via();
    if (via != null) {
      aim(via.way());
      if (scouting) {
        point(via, DeviceId.SCOUT, way.exit(), via.entryPort());
      }
      point(via, probe, via.entryPort(), way.exit());
    }
  }

  private void point(ReachedSwitch at, DeviceId id, int in, int out) {
    Entry entry = new Entry(at.name(), id);
    if (Objects.equals(pointed.get(entry), out)) {
      return;
    }
    pointed.remove(entry);
    if (!at.name().equals(confirmed)) {
      confirmed = null;
    }
    // A switch that does not take the entry is at fault itself, and not the device beyond it.
    lastDoor = doorAtEndOf(at.way());
    int hops = at.way().hops();
    RouteTable table = at.driver().open(atHop(hops), at.facts()).routes();
    table.write(id, Exit.port(out));
    if (!table.read(in, id).equals(Exit.port(out))) {
      throw new NoResponseException(id, hops, Csr.ROUTE_PORT_SELECT);
    }
    pointed.put(entry, out);
  }

  private void confirm(ReachedSwitch expected, Registers target) {
    if (!expected.name().equals(confirmed)) {
      if (target.read(Csr.COMPONENT_TAG) != expected.tag()) {
        throw new FabricException(expected.name() + " was reset, replaced or taken over");
      }
      confirmed = expected.name();
    }
  }

  private void scout(boolean wanted) {
    if (scouting != wanted) {
      mport.local().write(Csr.BASE_ID, Csr.baseId(wanted ? DeviceId.SCOUT : ownId));
      scouting = wanted;
    }
  }

  private Registers atHop(int hops) {
    return counted(mport.remote(probe, hops));
  }

  private Registers counted(Registers remote) {
    return new Counted(remote, counter);
  }

  private record Counted(Registers device, Runnable counter) implements Registers {
    @Override
    public int read(int offset) {
      counter.run();
      return device.read(offset);
    }

    @Override
    public void readBlock(int offset, int[] block) {
      Arrays.stream(block).forEach(register -> counter.run());
      device.readBlock(offset, block);
    }

    @Override
    public void write(int offset, int value) {
      counter.run();
      device.write(offset, value);
    }
  }

  /** Carries out a read or a write, and gives its value. */
  private interface Runner {
    int run(ToIntFunction<Registers> access);
  }

  /** Registers whose every access is handed to {@code runner}. */
  private static Registers registers(Runner runner) {
    return new Registers() {
      @Override
      public int read(int offset) {
        return runner.run(device -> device.read(offset));
      }

      @Override
      public void readBlock(int offset, int[] block) {
        runner.run(
            device -> {
              device.readBlock(offset, block);
              return block.length;
            });
      }

      @Override
      public void write(int offset, int value) {
        runner.run(
            device -> {
              device.write(offset, value);
              return value;
            });
      }
    };
  }
}
