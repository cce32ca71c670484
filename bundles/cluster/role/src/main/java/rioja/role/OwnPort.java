package rioja.role;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.Insistent;
import rioja.fabric.registers.PortGate;
import rioja.fabric.registers.PortStatus;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.fabric.site.Chip;

/** Keeps this board's own port set up, and judges the fabric by what its own switch answers. */
final class OwnPort {
  /** What the last check found. */
  enum Condition {
    NO_ADAPTER,
    WRONG_ID_SIZE,
    LINK_DOWN,
    /** The link is up and passes nothing, as when the peer has locked this board out. */
    BLOCKED,
    /** The switch answers, and says that this board is not where its name puts it. */
    MISPLACED,
    ANSWERING
  }

  private static final int HOST_BITS =
      GeneralControl.HOST | GeneralControl.MASTER_ENABLE | GeneralControl.DISCOVERED;

  private final Mport mport;
  private final Surroundings surroundings;
  private final Whereabouts whereabouts;
  private Condition condition = Condition.NO_ADAPTER;
  private Fitness.Reach reach = Fitness.Reach.NONE;
  private Optional<SwitchTag> tag = Optional.empty();
  private String adapterFault = "";
  private String contradiction = "";

  /** The uplink that the switch last contradicted. A lockout that follows does not undo that. */
  private @Nullable PortRef disproved;

  private @Nullable SerialPort local;
  private @Nullable RegisterMap homeMap;
  private @Nullable Identity homeIdentity;
  private int lastLivePort = -1;

  /** True at first, for the adapter may still hold what an earlier process sent. */
  private boolean mayHoldStaleWrites = true;

  OwnPort(Mport mport, Surroundings surroundings) {
    this.mport = mport;
    this.surroundings = surroundings;
    whereabouts = new Whereabouts(surroundings);
  }

  Condition condition() {
    return condition;
  }

  Fitness.Reach reach() {
    return reach;
  }

  boolean answering() {
    return condition == Condition.ANSWERING;
  }

  boolean usable() {
    return condition != Condition.NO_ADAPTER
        && condition != Condition.WRONG_ID_SIZE
        && condition != Condition.MISPLACED;
  }

  /** The tag of this board's switch, if it answers and has one. */
  Optional<SwitchTag> tag() {
    return tag;
  }

  /** Whether the link looks as it should. This sends nothing into the fabric. */
  boolean looksSound() {
    try {
      PortStatus status = local().status();
      return status.up() && !status.stopped();
    } catch (FabricException unavailable) {
      return false;
    }
  }

  /** Notes a bid, or the end of a tenure. What a lockout held back of either must never be sent. */
  void suspectStaleWrites() {
    mayHoldStaleWrites = true;
  }

  /**
   * Restores the port's settings, reads the switch, and mends the link if that fails.
   *
   * @param leading whether a manager may have borrowed {@link DeviceId#SCOUT}
   * @return whether the switch answers again, after it did not
   */
  boolean check(Seat seat, boolean leading) {
    boolean wasAnswering = answering();
    reach = Fitness.Reach.NONE;
    tag = Optional.empty();
    boolean mended = false;
    try {
      condition = inspect(seat, leading);
      if (condition == Condition.BLOCKED) {
        condition = mend(seat);
        mended = true;
      }
    } catch (FabricException unavailable) {
      condition = Condition.NO_ADAPTER;
      adapterFault = String.valueOf(unavailable.getMessage());
      local = null;
    }
    return answering() && (mended || !wasAnswering);
  }

  /** Lifts a lockout by resetting the switch's end of the link, if the chip can confine a reset. */
  void free(Seat seat) {
    OptionalInt command = portResetCommand(seat);
    if (command.isEmpty()) {
      return;
    }
    try {
      local().linkRequest(command.getAsInt());
    } catch (FabricException unavailable) {
      return;
    }
    surroundings.record(
        "port-reset",
        seat.own().uplink().toString(),
        seat.own().name() + " reset its own switch port to lift a lockout");
  }

  /**
   * Lets doorbells through the port that was just freed. With no Ethernet, only they can tell a
   * live primary that this board is its standby, before that one locks the port again.
   */
  void admitDoorbells(Seat seat) {
    if (answering()) {
      try {
        switchEnd(seat).setGate(PortGate.OPEN);
      } catch (FabricException lockedAgain) {
        // The next reset is the next chance.
      }
    }
  }

  /** What is wrong with the port, if anything. */
  Optional<Alarm> alarm(Seat seat) {
    String board = seat.own().name().text();
    String uplink = seat.own().uplink().toString();
    return switch (condition) {
      case ANSWERING -> Optional.empty();
      case NO_ADAPTER -> Optional.of(new Alarm("adapter-unavailable", board, adapterFault));
      case WRONG_ID_SIZE ->
          Optional.of(
              new Alarm(
                  "id-size-mismatch",
                  board,
                  "the site has %d-bit IDs, which the adapter of %s cannot send; apply a site with the other ID size"
                      .formatted(seat.chassis().idSize().bits(), board)));
      case MISPLACED ->
          Optional.of(
              new Alarm(
                  "misplaced-controller",
                  board,
                  "the site puts %s at %s, but %s; it writes nothing until it is moved, the site is corrected, or a switch with a stale tag is reset"
                      .formatted(board, uplink, contradiction)));
      case LINK_DOWN ->
          Optional.of(
              new Alarm(
                  "controller-link-down",
                  uplink,
                  "the link from %s to %s is down; check the board's seating and the switch"
                      .formatted(board, uplink)));
      case BLOCKED ->
          Optional.of(
              new Alarm(
                  "controller-link-blocked",
                  uplink,
                  "the link from %s to %s is up but passes nothing; %s"
                      .formatted(board, uplink, remedyForLockout(seat))));
    };
  }

  private String remedyForLockout(Seat seat) {
    return portResetCommand(seat).isPresent()
        ? "the port is locked out or disabled, or the switch has hung"
        : "this switch cannot reset one port, so start the other controller or reset the switch";
  }

  private Condition inspect(Seat seat, boolean leading) {
    if (mport.idSize() != seat.chassis().idSize()) {
      return Condition.WRONG_ID_SIZE;
    }
    setUp(seat, leading);
    if (!local().status().up()) {
      whereabouts.linkLost();
      disproved = null;
      return Condition.LINK_DOWN;
    }
    return readSwitch(seat);
  }

  private void setUp(Seat seat, boolean leading) {
    SerialPort port = local();
    Registers registers = port.device();
    ensure(registers, port.map().shortResponseTimeout());
    DeviceId id = Csr.idIn(registers.read(Csr.BASE_ID), seat.chassis().idSize());
    if (!id.equals(seat.own().id()) && !(leading && id.equals(DeviceId.SCOUT))) {
      registers.write(Csr.BASE_ID, Csr.baseId(seat.own().id()));
    }
    port.setGate(PortGate.OPEN);
    ensure(registers, Setting.bits(port.map().generalControl(), HOST_BITS, HOST_BITS));
  }

  private static void ensure(Registers registers, Setting setting) {
    if (!setting.holdsIn(registers)) {
      setting.writeTo(registers);
    }
  }

  private Condition readSwitch(Seat seat) {
    Registers home = new Insistent(mport.remote(seat.own().id(), 0));
    try {
      int found = home.read(Csr.COMPONENT_TAG);
      int entryPort = Csr.entryPortIn(home.read(Csr.SWITCH_PORT_INFO));
      contradiction = whereabouts.contradiction(seat, entryPort, found).orElse("");
      disproved = contradiction.isEmpty() ? null : seat.own().uplink();
      if (disproved != null) {
        homeMap = null;
        return Condition.MISPLACED;
      }
      reach =
          seat.alone() || hasOtherLiveLink(seat, home)
              ? Fitness.Reach.BEYOND
              : Fitness.Reach.OWN_SWITCH;
      tag = seat.tagIn(found);
      mayHoldStaleWrites = false;
      return Condition.ANSWERING;
    } catch (NoResponseException silent) {
      homeMap = null;
      return Condition.BLOCKED;
    }
  }

  private boolean hasOtherLiveLink(Seat seat, Registers home) {
    if (homeMap == null) {
      homeIdentity = new Identity(home.read(Csr.IDENTITY));
      homeMap = RegisterMap.read(home);
    }
    List<Integer> others = new ArrayList<>(seat.own().home().ports());
    others.removeIf(port -> port == seat.own().port());
    others.sort(Comparator.comparing(port -> port != lastLivePort));
    for (int port : others) {
      if (new SerialPort(home, homeMap, port).status().up()) {
        lastLivePort = port;
        return true;
      }
    }
    return false;
  }

  /** The switch's end is written unseen, so a board that may be misplaced first tries without. */
  private Condition mend(Seat seat) {
    if (mayHoldStaleWrites) {
      local().discardOutstanding();
      mayHoldStaleWrites = false;
    }

    Condition found = whereabouts.confirmed() ? Condition.BLOCKED : resynchronise(seat, null);
    if (found != Condition.BLOCKED) {
      return found;
    }
    return seat.own().uplink().equals(disproved)
        ? Condition.MISPLACED
        : resynchronise(seat, switchEnd(seat));
  }

  private Condition resynchronise(Seat seat, @Nullable SerialPort partner) {
    try {
      return local().resynchronise(partner) ? readSwitch(seat) : Condition.BLOCKED;
    } catch (NoResponseException lockedOutOrDisturbed) {
      return Condition.BLOCKED;
    }
  }

  /** A board that is locked out cannot ask the chip what it is, so the template has to tell. */
  private OptionalInt portResetCommand(Seat seat) {
    Chip chip = seat.own().home().chip();
    Identity identity = chip.identity() != null ? chip.identity() : homeIdentity;
    if (identity == null) {
      return OptionalInt.empty();
    }
    IdSize idSize = seat.chassis().idSize();
    SwitchFacts facts = new SwitchFacts(identity, chip.layout(), idSize.probe(), idSize);
    int features = Csr.FEATURE_SWITCH | Csr.FEATURE_STANDARD_ROUTES;
    return SwitchDriver.choose(surroundings.drivers(), chip, identity, features)
        .map(driver -> driver.open(mport.remote(seat.own().id(), 0), facts).portResetCommand())
        .orElse(OptionalInt.empty());
  }

  private SerialPort switchEnd(Seat seat) {
    Seat.Post own = seat.own();
    return new SerialPort(mport.remote(own.id(), 0), own.home().chip().layout(), own.port());
  }

  private SerialPort local() {
    if (local == null) {
      local = new SerialPort(mport.local(), RegisterMap.read(mport.local()), 0);
    }
    return local;
  }
}
