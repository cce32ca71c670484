package rioja.simulation;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Transactions;
import rioja.nms.Manager;
import rioja.role.Heartbeat;
import rioja.role.Place;

/** One controller board of a {@link Rig}: what outlasts its process, and the ways to hurt it. */
public final class Controller {
  private final Rig rig;
  private final Crew crew;
  private final DeviceName name;
  private UnaryOperator<Mport> adapter = UnaryOperator.identity();
  private Supplier<Tenant> tenants = () -> Tenant.NONE;
  private @Nullable Firmware firmware;
  private @Nullable Runnable trap;
  private int transactionsToTrap;
  private boolean frozen;
  private boolean isolated;

  Term savedTerm = Term.NONE;
  Optional<Place> savedPlace = Optional.empty();
  boolean managerInstalled = true;

  /** Whether etcd answers it, but tells it of no new view. */
  boolean watchLags;

  /** Whether its election hears of no new site. */
  boolean missesEdits;

  Controller(Rig rig, Crew crew, DeviceName name) {
    this.crew = crew;
    this.rig = rig;
    this.name = name;
  }

  public DeviceName name() {
    return name;
  }

  public Crew crew() {
    return crew;
  }

  public void start() {
    if (firmware == null) {
      firmware = new Firmware(rig, this, adapter, tenants.get());
    }
  }

  /** Ends the process at once. The board's link stays up. */
  public void kill() {
    if (firmware != null) {
      firmware.die();
    }
    firmware = null;
    frozen = false;
  }

  public void freeze() {
    frozen = firmware != null;
  }

  public void thaw() {
    frozen = false;
  }

  /** Cuts or restores the board's Ethernet. */
  public void setIsolated(boolean cut) {
    isolated = cut;
  }

  /** Drops the manager and all that it knows, as replacing its bundle does. */
  public void replaceManager() {
    if (firmware != null) {
      firmware.replaceManager();
    }
  }

  /** Asks for a switchover, which may be refused. */
  public void switchover() {
    process().switchover();
  }

  /**
   * Runs an action just before a later remote transaction of this board. If the action freezes or
   * kills the board, that takes effect there: between deciding and writing.
   */
  public void afterTransactions(int count, Runnable action) {
    transactionsToTrap = count;
    trap = action;
  }

  /** Wraps the mport of the processes that start from now on, to spy on it or to plant a bug. */
  public void wrapAdapter(UnaryOperator<Mport> wrapper) {
    adapter = wrapper;
  }

  /** Gives a tenant to each process that starts from now on. */
  public void host(Supplier<Tenant> each) {
    tenants = each;
  }

  /** Completes once this board's manager has laid what its tenant shows it. */
  public CompletableFuture<Void> overlaid() {
    return process().overlaid();
  }

  public boolean isolated() {
    return isolated;
  }

  public boolean running() {
    return firmware != null;
  }

  public boolean frozen() {
    return frozen;
  }

  public RoleState role() {
    return process().role();
  }

  public Optional<Tenure> tenure() {
    return firmware == null ? Optional.empty() : firmware.tenure();
  }

  public boolean managing() {
    return firmware != null && firmware.manager().isPresent();
  }

  public Manager manager() {
    return process().manager().orElseThrow();
  }

  /** What this board's manager last published, while it leads. */
  public Optional<ChassisView> view() {
    return firmware == null ? Optional.empty() : firmware.view();
  }

  public Transactions transactions() {
    return process().transactions();
  }

  public List<Alarm> alarms() {
    return firmware == null ? List.of() : firmware.alarms();
  }

  /** The term for which this board's manager is at work right now, if it is. */
  Optional<Term> termAtWork() {
    return firmware == null ? Optional.empty() : firmware.termAtWork();
  }

  public boolean reachesEtcd() {
    return !isolated && rig.etcd().serves(crew.name());
  }

  void send(Heartbeat heartbeat) {
    for (Controller peer : crew.controllers()) {
      if (!peer.equals(this) && !isolated && !peer.isolated && peer.firmware != null) {
        peer.firmware.receive(heartbeat);
      }
    }
  }

  void step() {
    if (firmware != null && !frozen) {
      firmware.step();
    }
  }

  long dueAtMillis() {
    return firmware == null || frozen ? Long.MAX_VALUE : firmware.dueAtMillis();
  }

  void disarm() {
    trap = null;
  }

  /** Springs the trap if it is due, and lets the world go on for as long as the board is frozen. */
  void beforeTransaction() {
    Runnable action = trap;
    if (action != null && transactionsToTrap-- <= 0) {
      trap = null;
      action.run();
    }
    if (frozen) {
      rig.await(name + " to be thawed", () -> !frozen);
    }
  }

  private Firmware process() {
    return Objects.requireNonNull(firmware, name + " is not running");
  }
}
