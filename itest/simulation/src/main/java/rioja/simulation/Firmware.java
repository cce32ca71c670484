package rioja.simulation;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.network.Overlay;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Transactions;
import rioja.fabric.routing.RoutingEngine;
import rioja.lab.twin.InProcessMport;
import rioja.nms.Manager;
import rioja.nms.Meter;
import rioja.nms.Orders;
import rioja.nms.report.Happening;
import rioja.nms.survey.Template;
import rioja.platform.BoardName;
import rioja.role.Election;
import rioja.role.Heartbeat;
import rioja.role.Place;

/** One life of a controller's process. It stands in for the components' threads and wiring. */
final class Firmware {
  /** Unwinds the work that a process was doing when it was killed. */
  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private record Shift(Tenure tenure, Manager manager) {}

  private final Rig rig;
  private final Controller board;
  private final InProcessMport adapter;
  private final Election election;
  private final Tenant tenant;
  private final Meter meter = new Meter();
  private final Queue<CompletableFuture<Void>> awaitingOverlay = new ArrayDeque<>();
  private final Queue<Heartbeat> inbox = new ArrayDeque<>();
  private final Queue<MportEvent.PortWrite> portWrites = new ArrayDeque<>();
  private @Nullable Shift shift;
  private @Nullable Orders orders;
  private Optional<ChassisView> view = Optional.empty();
  private Optional<ChassisView> followed = Optional.empty();
  private Optional<Term> termAtWork = Optional.empty();
  private List<Alarm> roleAlarms = List.of();
  private List<Alarm> managerAlarms = List.of();
  private Term recordedTerm = Term.NONE;
  private long revision;
  private long electionDue;
  private long managerDue;
  private boolean woken;
  private boolean electing;
  private boolean inAccess;
  private boolean dead;

  Firmware(Rig rig, Controller board, UnaryOperator<Mport> wrapper, Tenant tenant) {
    this.tenant = tenant;
    this.rig = rig;
    this.board = board;
    adapter = new InProcessMport(rig.twin(), board.name().text());
    // What came before this process opened the adapter is lost.
    adapter.deliverEvents();
    rig.twin().adapter(board.name().text()).onEvent(() -> woken = true);
    Mport mport =
        new TappedMport(
            wrapper.apply(adapter),
            (device, destination, hops) ->
                TappedMport.preceded(device, () -> beforeAccess(hops != TappedMport.LOCAL)));
    revision = rig.revision();
    election =
        new Election(
            board.name(), board.crew().chassis(), rig.timing(), mport, new RoleSurroundings());
  }

  void step() {
    // The tenure's lock keeps the election from ending a term while an access is under way.
    if (inAccess) {
      return;
    }
    try {
      if (!electing && (woken || rig.nowMillis() >= electionDue)) {
        elect();
      }
      if (!electing && termAtWork.isEmpty() && !board.frozen()) {
        manage();
      }
    } catch (Killed killed) {
      termAtWork = Optional.empty();
    }
  }

  long dueAtMillis() {
    long manager = shift == null || termAtWork.isPresent() ? Long.MAX_VALUE : managerDue;
    return woken ? rig.nowMillis() : Math.min(electionDue, manager);
  }

  void receive(Heartbeat heartbeat) {
    inbox.add(heartbeat);
    woken = true;
  }

  void die() {
    dead = true;
    endShift();
    tenant.die();
  }

  CompletableFuture<Void> overlaid() {
    CompletableFuture<Void> request = new CompletableFuture<>();
    if (shift == null) {
      request.completeExceptionally(new Killed());
    } else {
      awaitingOverlay.add(request);
    }
    return request;
  }

  void replaceManager() {
    if (termAtWork.isEmpty()) {
      endShift();
    }
  }

  void switchover() {
    if (!electing && termAtWork.isEmpty()) {
      inElection(() -> election.switchover(rig.nowMillis()));
    }
  }

  RoleState role() {
    return election.state();
  }

  Optional<Tenure> tenure() {
    return election.tenure();
  }

  Optional<Manager> manager() {
    return Optional.ofNullable(shift).map(Shift::manager);
  }

  Optional<ChassisView> view() {
    return view;
  }

  Optional<Term> termAtWork() {
    return electing ? Optional.empty() : termAtWork;
  }

  Transactions transactions() {
    return meter.totals();
  }

  List<Alarm> alarms() {
    return Stream.concat(roleAlarms.stream(), managerAlarms.stream()).toList();
  }

  private void beforeAccess(boolean remote) {
    if (remote && !dead) {
      inAccess = true;
      board.beforeTransaction();
      inAccess = false;
    }
    if (dead) {
      throw new Killed();
    }
  }

  private void elect() {
    woken = false;
    if (revision != rig.revision() && !board.missesEdits) {
      revision = rig.revision();
      election.useTemplate(board.crew().chassis());
    }
    inElection(
        () -> {
          for (MportEvent event : adapter.deliverEvents()) {
            if (event instanceof MportEvent.Doorbell doorbell) {
              election.hear(doorbell, rig.nowMillis());
            } else if (shift != null) {
              portWrites.add((MportEvent.PortWrite) event);
            }
          }
          while (!inbox.isEmpty()) {
            election.hear(inbox.remove(), rig.nowMillis());
          }
          electionDue = election.step(rig.nowMillis());
        });
    if (board.reachesEtcd()) {
      ChassisName chassis = board.crew().name();
      rig.etcd().record(chassis, election.tenure().map(Tenure::term).orElse(Term.NONE), view);
      recordedTerm = rig.etcd().term(chassis);
      followed = board.watchLags ? followed : rig.etcd().view(chassis);
    }
  }

  private void inElection(Runnable work) {
    electing = true;
    try {
      work.run();
    } catch (Killed killed) {
      electionDue = Long.MAX_VALUE;
    } finally {
      electing = false;
    }
  }

  private void manage() {
    Optional<Overlay> overlay = tenant.overlay();
    boolean able = !dead && board.managerInstalled && board.crew().inSite() && overlay.isPresent();
    Tenure tenure = !able ? null : election.tenure().orElse(null);
    if (shift != null && !shift.tenure().equals(tenure)) {
      endShift();
    }
    if (tenure == null) {
      return;
    }
    Orders current = orders();
    if (shift == null) {
      shift =
          new Shift(
              tenure,
              new Manager(tenure, current, followed, rig.pace(), meter, new ManagerSurroundings()));
    }
    Manager manager = shift.manager();
    manager.obey(current);
    manager.obey(overlay.orElseThrow());
    handOver(manager);
    termAtWork = Optional.of(tenure.term());
    try {
      managerDue = manager.step();
    } catch (TenureEndedException deposed) {
      endShift();
    } finally {
      termAtWork = Optional.empty();
    }
  }

  private void handOver(Manager manager) {
    while (!portWrites.isEmpty()) {
      manager.hint(portWrites.remove());
    }
    while (!awaitingOverlay.isEmpty()) {
      manager.overlaid(awaitingOverlay.remove());
    }
  }

  private Orders orders() {
    Template template =
        orders != null && orders.siteRevision() == rig.revision()
            ? orders.template()
            : Template.of(rig.site(), new BoardName(board.name().text())).orElseThrow();
    orders = new Orders(template, rig.revision(), rig.disabledPorts());
    return orders;
  }

  private void endShift() {
    manager().ifPresent(manager -> manager.retire(new Killed()));
    awaitingOverlay.forEach(request -> request.completeExceptionally(new Killed()));
    awaitingOverlay.clear();
    shift = null;
    view = Optional.empty();
    managerAlarms = List.of();
  }

  private final class RoleSurroundings implements rioja.role.Surroundings {
    @Override
    public Collection<SwitchDriver> drivers() {
      return rig.drivers();
    }

    @Override
    public void send(Heartbeat heartbeat) {
      board.send(heartbeat);
    }

    @Override
    public Term savedTerm() {
      return board.savedTerm;
    }

    @Override
    public void saveTerm(Term term) {
      board.savedTerm = term;
    }

    @Override
    public Optional<Place> savedPlace() {
      return board.savedPlace;
    }

    @Override
    public void savePlace(Place place) {
      board.savedPlace = Optional.of(place);
    }

    @Override
    public Term recordedTerm() {
      return recordedTerm;
    }

    @Override
    public boolean storeReachable() {
      return board.reachesEtcd();
    }

    @Override
    public boolean managerPresent() {
      return board.managerInstalled;
    }

    @Override
    public void record(String kind, String subject, String message) {
      rig.journal().add(new Happening(kind, subject, message));
    }

    @Override
    public void setAlarms(List<Alarm> alarms) {
      roleAlarms = alarms;
    }

    @Override
    public void changed(RoleState state, Optional<Tenure> tenure) {
      managerDue = rig.nowMillis();
    }
  }

  private final class ManagerSurroundings implements rioja.nms.Surroundings {
    @Override
    public Collection<SwitchDriver> drivers() {
      return rig.drivers();
    }

    @Override
    public Optional<RoutingEngine> engine() {
      return rig.engine();
    }

    @Override
    public boolean confirmsCharter(ChassisView inherited, Term term) {
      return board.reachesEtcd()
          && rig.etcd()
              .view(inherited.chassis())
              .filter(stored -> stored.bridging().charter().equals(inherited.bridging().charter()))
              .isPresent();
    }

    @Override
    public long nowMillis() {
      return rig.nowMillis();
    }

    @Override
    public void pause(long millis) {
      rig.run(millis);
    }

    @Override
    public void publish(ChassisView published) {
      view = Optional.of(published);
    }

    @Override
    public void record(Happening happening) {
      rig.journal().add(happening);
    }

    @Override
    public void setAlarms(List<Alarm> alarms) {
      managerAlarms = alarms;
    }
  }
}
