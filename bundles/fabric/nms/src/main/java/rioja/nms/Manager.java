package rioja.nms;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import rioja.cluster.role.Tenure;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.network.Overlay;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Impact;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.PortErrors;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.Reading;
import rioja.fabric.nms.RouteTrace;
import rioja.fabric.region.RouteTask;
import rioja.fabric.site.Site;
import rioja.nms.access.Navigator;
import rioja.nms.bridge.Bridges;
import rioja.nms.bridge.FibreWatch;
import rioja.nms.bridge.Tasks;
import rioja.nms.check.Audit;
import rioja.nms.check.Readout;
import rioja.nms.check.Tracer;
import rioja.nms.overlay.Cover;
import rioja.nms.overlay.Overlayer;
import rioja.nms.plan.BlockedException;
import rioja.nms.report.Forecast;
import rioja.nms.report.Happening;
import rioja.nms.report.Links;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.Hearsay;
import rioja.nms.survey.Scene;
import rioja.platform.RefusedException;

/**
 * Manages one chassis for one term. It has no thread and no clock: one thread tells it what has
 * happened and calls {@link #step}, which decides what is most urgent and does that.
 */
public final class Manager {
  /** How soon a port-write from an unknown switch, or a round that keeps failing, is acted on. */
  private static final long SOON_MILLIS = 250;

  private final Tenure tenure;
  private final Surroundings surroundings;
  private final Pace pace;
  private final Meter meter;
  private final Reconciler reconciler;
  private final Bridges bridges;
  private final Overlayer overlayer;
  private final PortHistory history;
  private final Reporter reporter;
  private final Audit audit = new Audit();
  private final Settlement settlement = new Settlement();
  private final Tasks tasks = new Tasks();
  private final FibreWatch fibres = new FibreWatch();
  private final Setbacks setbacks = new Setbacks();
  private final Set<PortRef> suspects = new HashSet<>();
  private final Set<Integer> formerNumbers = new HashSet<>();
  private Hearsay hearsay;
  private Orders orders;
  private Map<PortRef, Finding.Closed> shut = Map.of();
  private Optional<String> stall = Optional.empty();
  private long sweepAtMillis;
  private long auditAtMillis;

  /**
   * Takes over from a predecessor, whose last view gives the quarantines, the charter and the
   * news's baseline.
   */
  public Manager(
      Tenure tenure,
      Orders orders,
      Optional<ChassisView> inherited,
      Pace pace,
      Meter meter,
      Surroundings surroundings) {
    this.tenure = tenure;
    this.orders = orders;
    this.pace = pace;
    this.meter = meter;
    this.surroundings = surroundings;
    Cover cover = new Cover();
    bridges = new Bridges(orders.template(), inherited, this::hasLatestCharter, cover);
    inherited.filter(this::isOwn).ifPresent(view -> tasks.refuseBefore(view.bridging().charter()));
    reconciler = new Reconciler(surroundings, meter, bridges, cover);
    overlayer = reconciler.overlayer();
    inherited.ifPresent(reconciler::inherit);
    reconciler.manage(orders.template());
    hearsay =
        inherited
            .filter(view -> view.siteRevision() == orders.siteRevision())
            .map(view -> Hearsay.of(orders.template(), view))
            .orElse(Hearsay.NONE);
    history = new PortHistory(surroundings::nowMillis);
    reporter = new Reporter(surroundings, inherited);
    inherited.stream()
        .flatMap(view -> view.ports().stream())
        .filter(port -> port.state() == PortView.State.QUARANTINED)
        .forEach(port -> history.inheritQuarantine(port.port()));
    sweepNow();
    auditAtMillis = sweepAtMillis + pace.sweepMillis();
  }

  public void obey(Orders next) {
    // Two sites can bear one revision number, if a spare brought its own.
    if (next.siteRevision() != orders.siteRevision()
        || !next.template().agreesWith(orders.template())) {
      reporter.view().ifPresent(reconciler::inherit);
      reconciler.edit(next.template());
      hearsay = Hearsay.NONE;
      sweepNow();
    }
    orders = next;
  }

  /** Takes what the logical networks need. A new manager must have it before its first step. */
  public void obey(Overlay overlay) {
    overlayer.take(overlay);
  }

  /** Completes the request once the switches hold what they can of that. */
  public void overlaid(CompletableFuture<Void> request) {
    overlayer.await(request);
  }

  /** Takes a port-write as a hint of where to look. Nothing else in it is believed. */
  public void hint(MportEvent.PortWrite report) {
    Optional<PortRef> port =
        orders
            .template()
            .switchTagged(report.tag())
            .map(name -> name.port(report.port()))
            .filter(reconciler.fabric().ports()::containsKey);
    if (port.isEmpty()) {
      sweepAtMillis = Math.min(sweepAtMillis, surroundings.nowMillis() + SOON_MILLIS);
    } else if (!reconciler
        .fabric()
        .port(port.get())
        .orElseThrow()
        .finding()
        .is(PortView.State.QUARANTINED)) {
      suspect(port.get());
    }
  }

  /** Has the next step look at everything, as after a driver or an engine has come or gone. */
  public void sweepNow() {
    sweepAtMillis = surroundings.nowMillis();
  }

  /** Completes the request once a sweep and an audit begun from now on find nothing to change. */
  public void settle(CompletableFuture<ChassisView> request) {
    settlement.add(request);
  }

  /** Completes the request once the tables keep to the task, and withdrawn routes have drained. */
  public void accept(RouteTask task, CompletableFuture<ChassisView> request) {
    tasks.add(orders.template().chassis().name(), task, request);
  }

  /** Why no round finishes, if that has gone on for long enough to give up on tasks. */
  public Optional<String> stall() {
    return stall;
  }

  public void release(PortRef port) {
    history.release(port);
    reconciler.fabric().wiring().peerOf(port).ifPresent(history::release);
  }

  public List<PortErrors> errors() {
    return reporter.view().stream()
        .flatMap(v -> v.ports().stream())
        .map(p -> history.errors(p.port()))
        .toList();
  }

  public RouteTrace trace(String from, String to) {
    return look(way -> new Tracer(orders.template(), surveyedFabric(), way).trace(from, to));
  }

  public Leg follow(PortRef ingress, DeviceId id) {
    return look(way -> new Tracer(orders.template(), surveyedFabric(), way).follow(ingress, id));
  }

  public Reading read() {
    return look(
        way ->
            new Readout(orders.template(), surveyedFabric(), way)
                .read(reporter.view().orElseThrow(), overlayer.isolated()));
  }

  public Impact impact(Site proposed) {
    ChassisView view =
        reporter.view().orElseThrow(() -> unavailable("the chassis has not been surveyed yet"));
    return Forecast.of(orders.template(), view, proposed, surroundings.engine());
  }

  /** Fails those who wait, because this manager will take no more steps. */
  public void retire(RuntimeException cause) {
    settlement.fail(cause);
    tasks.fail(cause);
    overlayer.fail(cause);
  }

  /**
   * Does the most urgent piece of work, if any is due.
   *
   * @return when to call again, unless something happens first
   * @throws TenureEndedException once the term is over
   */
  public long step() {
    if (!setbacks.any()) {
      noteShutPorts();
      if (settlement.beginRound(surroundings.nowMillis())) {
        sweepNow();
        audit.restart();
      }
    }
    long now = surroundings.nowMillis();
    tasks.handTo(bridges);
    suspects.addAll(fibres.takeDue(now));
    long answerAtMillis = answerTasks(now);
    if (now >= sweepAtMillis || (!setbacks.any() && hasErrands())) {
      reconcile(now >= sweepAtMillis);
    } else if (setbacks.any()) {
      return sweepAtMillis;
    } else if (settlement.underWay() || now >= auditAtMillis) {
      auditOnePiece();
    } else {
      return LongStream.of(
              sweepAtMillis,
              auditAtMillis,
              answerAtMillis,
              fibres.dueAtMillis(),
              settlement.nextRoundAtMillis())
          .min()
          .orElseThrow();
    }
    return now;
  }

  private boolean hasErrands() {
    return !suspects.isEmpty() || tasks.due() || overlayer.due();
  }

  /** Answers the tasks that are done, and tells when the next will be. */
  private long answerTasks(long now) {
    if (tasks.draining() && !setbacks.any() && now >= reconciler.quietAtMillis()) {
      reporter.view().ifPresent(tasks::succeed);
    }
    return tasks.draining() ? reconciler.quietAtMillis() : Long.MAX_VALUE;
  }

  private void reconcile(boolean sweep) {
    noteShutPorts();
    Set<PortRef> looking = Set.copyOf(suspects);
    suspects.clear();
    Fabric before = reconciler.fabric();
    boolean routine = sweep && looking.isEmpty() && !hasErrands() && !before.switches().isEmpty();
    if (sweep) {
      history.beginSweep();
    }
    Hearsay told = hearsay;
    hearsay = Hearsay.NONE;
    Reconciler.Outcome outcome;
    Navigator navigator = navigator(routine ? Meter.Purpose.SWEEP : Meter.Purpose.CHANGE);
    try (navigator) {
      Scene scene =
          new Scene(
              orders.template(),
              tenure,
              navigator,
              surroundings.drivers(),
              shut,
              history,
              formerNumbers,
              told,
              reporter.view().map(Links::fibresInService).orElse(Map.of()));
      outcome = reconciler.run(scene, port -> sweep || looking.contains(port));
    } catch (FabricException failure) {
      recoverFrom(failure, navigator.lastDoor());
      return;
    } catch (BlockedException blocked) {
      recoverFrom(blocked, Optional.empty());
      return;
    }
    conclude(outcome, sweep);
    told.ports().keySet().stream()
        .filter(reconciler.fabric().ports()::containsKey)
        .forEach(this::doubt);
  }

  private void conclude(Reconciler.Outcome outcome, boolean sweep) {
    formerNumbers.clear();
    setbacks.clear();
    stall = Optional.empty();
    tasks.roundFinished();
    fibres.saw(reconciler.fabric(), orders.template(), surroundings.nowMillis());
    suspects.addAll(outcome.lookAgain());
    if (sweep) {
      sweepAtMillis = surroundings.nowMillis() + pace.sweepMillis();
    }
    boolean news =
        reporter.report(
            orders, tenure.term(), reconciler.fabric(), reconciler.routes(), bridges.bridging());
    overlayer.answer();
    if (news || outcome.changedAnything()) {
      settlement.spoil();
    }
  }

  private void doubt(PortRef port) {
    reconciler.doubt(port);
    suspect(port);
  }

  private void auditOnePiece() {
    long before = meter.totals().audit();
    Audit.Result result;
    try (Navigator navigator = navigator(Meter.Purpose.AUDIT)) {
      result = audit.next(orders.template(), reconciler.plan(), navigator);
    } catch (FabricException failure) {
      recoverFrom(failure, Optional.empty());
      return;
    }
    long reads = meter.totals().audit() - before;
    auditAtMillis =
        surroundings.nowMillis() + Math.max(1, reads * 1000 / pace.auditReadsPerSecond());
    if (result instanceof Audit.Difference difference) {
      actOn(difference);
    } else if (result instanceof Audit.Finished) {
      reporter.view().ifPresent(settlement::succeed);
    }
  }

  private void actOn(Audit.Difference difference) {
    settlement.spoil();
    surroundings.record(new Happening("drift", difference.subject(), difference.description()));
    if (difference instanceof Audit.WrongRoute) {
      reconciler.distrustTables();
      sweepNow();
    } else if (difference instanceof Audit.WrongEndpoint wrong) {
      doubt(wrong.attachment());
    }
  }

  /** A device at which every round fails is shut out, or it would stop all other repair. */
  private void recoverFrom(RuntimeException failure, Optional<PortRef> door) {
    reconciler.forget();
    settlement.spoil();
    setbacks.add(door);
    setbacks
        .culprit()
        .filter(port -> !leadsToSwitchInService(port))
        .ifPresent(
            port -> {
              history.quarantine(port, "leads to a faulty device (" + failure.getMessage() + ")");
              setbacks.clear();
            });
    boolean persistent = failure instanceof BlockedException || setbacks.persistent();
    sweepAtMillis = surroundings.nowMillis() + (persistent ? SOON_MILLIS : 0);
    if (persistent) {
      reporter.reportStall(orders.template().chassis().name(), failure, door);
      stall = Optional.of("the manager cannot work on the fabric: " + failure.getMessage());
      tasks.fail(unavailable(stall.get()));
      overlayer.fail(unavailable(stall.get()));
    }
  }

  private boolean isOwn(ChassisView view) {
    return view.term().equals(tenure.term());
  }

  private boolean hasLatestCharter(ChassisView view) {
    return isOwn(view)
        || view.bridging().charter().version() == 0
        || surroundings.confirmsCharter(view, tenure.term());
  }

  private boolean leadsToSwitchInService(PortRef port) {
    return reporter.view().filter(view -> Links.leadsToSwitchInService(view, port)).isPresent();
  }

  /** Makes a suspect of each port whose standing with the operator or the role has changed. */
  private void noteShutPorts() {
    Map<PortRef, Finding.Closed> now = ShutPorts.of(orders, history, tenure);
    Stream.concat(now.keySet().stream(), shut.keySet().stream())
        .filter(port -> !Objects.equals(now.get(port), shut.get(port)))
        .forEach(this::suspect);
    shut = now;
  }

  private void suspect(PortRef port) {
    suspects.add(port);
    reconciler.fabric().wiring().peerOf(port).ifPresent(suspects::add);
  }

  private <T> T look(Function<Navigator, T> reading) {
    try (Navigator navigator = navigator(Meter.Purpose.AUDIT)) {
      return reading.apply(navigator);
    } catch (FabricException failure) {
      sweepNow();
      throw unavailable(
          "the fabric changed while it was read (" + failure.getMessage() + "); try again");
    }
  }

  private Fabric surveyedFabric() {
    if (reconciler.fabric().switches().isEmpty()) {
      throw unavailable("the manager cannot work on the fabric just now; see `rioja alarms`");
    }
    return reconciler.fabric();
  }

  private Navigator navigator(Meter.Purpose purpose) {
    meter.chargeTo(purpose);
    return new Navigator(tenure.mport(), orders.template().self().id(), meter::count);
  }

  private static RefusedException unavailable(String why) {
    return new RefusedException(RefusedException.Reason.UNAVAILABLE, why);
  }
}
