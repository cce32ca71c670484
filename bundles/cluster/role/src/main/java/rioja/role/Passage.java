package rioja.role;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import rioja.fabric.DeviceName;
import rioja.fabric.SwitchTag;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.HostLock;
import rioja.fabric.registers.Insistent;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;

/**
 * The switches between this board and its peer, as far as they answer. They are addressed by the
 * peer's own ID and a hop count, which uses nothing that a live primary's manager might be using.
 */
final class Passage {
  private record Stop(DeviceName name, Registers registers, Optional<SwitchTag> tag) {}

  private final Seat seat;
  private final Seat.Post goal;
  private final Mport mport;
  private final List<DeviceName> positions;
  private final List<Stop> stops = new ArrayList<>();
  private final Deque<HostLock> locks = new ArrayDeque<>();
  private boolean contested;

  Passage(Seat seat, Mport mport) {
    this.seat = seat;
    this.goal = seat.peer().orElse(seat.own());
    this.mport = mport;
    this.positions = seat.chassis().switchPositions();
  }

  /** Follows the installed route to the peer by reading tags. It writes nothing. */
  void follow() {
    try {
      boolean onward = true;
      while (onward && !arrived() && stops.size() < positions.size()) {
        onward = followOneHop();
      }
    } catch (FabricException unreachable) {
      // The passage ends at the last switch that answered.
    }
  }

  /**
   * Like {@link #follow}, but first makes a way through the switches that have no tag and so no
   * routes, holding their host locks against another cold starter.
   *
   * @param breakLocks whether a lock that is still held counts as stale
   */
  void force(Collection<SwitchDriver> drivers, boolean breakLocks) {
    try {
      if (blaze(drivers, breakLocks)) {
        follow();
      }
    } catch (FabricException unreachable) {
      // The passage ends at the last switch that answered.
    }
  }

  /** Whether someone else holds a host lock on the way. */
  boolean contested() {
    return contested;
  }

  boolean isEmpty() {
    return stops.isEmpty();
  }

  Term highestTerm(Term known) {
    Term highest = known;
    for (Stop stop : stops) {
      highest = highest.max(stop.tag().map(tag -> tag.term(known)).orElse(known));
    }
    return highest;
  }

  /** Locks out the peer's switch port, and says whether that was read back. */
  boolean lockOutPeer() {
    return withPeerPort(port -> port.setGate(PortGate.LOCKED));
  }

  /** Reads what {@link #lockOutPeer} would write, so that its code is warm when it counts. */
  boolean rehearseLockout() {
    return withPeerPort(port -> port.gate());
  }

  /** Writes a term into the tags, and frees whatever host locks were left on the way. */
  void stamp(Term term) {
    try {
      for (Stop stop : stops) {
        // Which board is in a slot is for the manager to find out, so only it names such a switch.
        if (stop.tag().isPresent() || (!locks.isEmpty() && stop.name().slot().isEmpty())) {
          int position = positions.indexOf(stop.name());
          int tag = SwitchTag.of(seat.chassis().number(), position, term).encode();
          new Insistent(stop.registers()).write(Csr.COMPONENT_TAG, tag);
        }
        new HostLock(stop.registers()).clear();
      }
    } catch (FabricException unreachable) {
      // The manager tags every switch once it has a way there.
    }
  }

  /** Frees the host locks that were taken, the farthest first. */
  void release() {
    while (!locks.isEmpty()) {
      try {
        locks.pop().release(seat.own().id());
      } catch (FabricException unreachable) {
        // Whoever cut this board off clears the lock.
      }
    }
  }

  /** Returns whether it came to a switch with a tag, from which the installed routes lead on. */
  private boolean blaze(Collection<SwitchDriver> drivers, boolean breakLocks) {
    Optional<Trailblazer.Entry> next =
        Optional.of(new Trailblazer.Entry(seat.own().home(), seat.own().port()));
    while (next.isPresent()) {
      Registers registers = nextHop();
      Registers insistent = new Insistent(registers);
      if (SwitchTag.decode(insistent.read(Csr.COMPONENT_TAG)).isPresent()) {
        return true;
      }
      if (!isAsExpected(next.get(), insistent) || !lock(registers, breakLocks)) {
        return false;
      }
      stops.add(new Stop(next.get().at().name(), registers, Optional.empty()));
      next =
          arrived()
              ? Optional.empty()
              : new Trailblazer(seat, goal, drivers).pass(next.get(), insistent);
    }
    return false;
  }

  private boolean isAsExpected(Trailblazer.Entry entry, Registers registers) {
    return stops.isEmpty()
        || ((registers.read(Csr.FEATURES) & Csr.FEATURE_SWITCH) != 0
            && Csr.entryPortIn(registers.read(Csr.SWITCH_PORT_INFO)) == entry.port());
  }

  private boolean lock(Registers registers, boolean breakLocks) {
    HostLock lock = new HostLock(registers);
    locks.push(lock);
    if (breakLocks) {
      lock.clear();
    }
    contested = !lock.take(seat.own().id());
    return !contested;
  }

  private boolean followOneHop() {
    Registers registers = nextHop();
    Optional<SwitchTag> tag = seat.tagIn(new Insistent(registers).read(Csr.COMPONENT_TAG));
    Optional<DeviceName> name =
        stops.isEmpty()
            ? Optional.of(seat.own().home().name())
            : tag.map(SwitchTag::position).filter(at -> at < positions.size()).map(positions::get);
    name.ifPresent(found -> stops.add(new Stop(found, registers, tag)));
    return tag.isPresent() && name.isPresent();
  }

  private Registers nextHop() {
    return mport.remote(goal.id(), stops.size());
  }

  private boolean arrived() {
    return !stops.isEmpty() && stops.get(stops.size() - 1).name().equals(goal.home().name());
  }

  private boolean withPeerPort(Consumer<SerialPort> use) {
    if (!arrived()) {
      return false;
    }
    Registers registers = new Insistent(stops.get(stops.size() - 1).registers());
    try {
      // Boards with each other's names would otherwise lock themselves out.
      if (Csr.entryPortIn(registers.read(Csr.SWITCH_PORT_INFO)) == goal.port()) {
        return false;
      }
      use.accept(new SerialPort(registers, RegisterMap.read(registers), goal.port()));
      return true;
    } catch (FabricException unreachable) {
      return false;
    }
  }
}
