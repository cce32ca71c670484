package rioja.simulation.region;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.ChassisCalls;
import rioja.cluster.region.RegionState;
import rioja.cnms.Basis;
import rioja.cnms.Cnms;
import rioja.cnms.Grant;
import rioja.cnms.Orders;
import rioja.cnms.Surroundings;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.RouteTask;
import rioja.fabric.routing.RoutingEngine;
import rioja.nms.report.Happening;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.role.Timing;
import rioja.simulation.Controller;
import rioja.simulation.Crew;
import rioja.simulation.Rig;

/**
 * The region's CNMS instances, of which one at most runs the real core, and the records that they
 * leave each other. A death strikes before or after any write or errand.
 */
public final class Headquarters {
  private static final long TICK_MILLIS = 10;
  private static final long LEASE_MILLIS = 5000;

  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private record Presence(Controller board, Term term, long renewedMillis) {}

  private final Rig rig;
  private final Courier courier;
  private final List<Crew> crews;
  private final Map<ChassisName, Grant> grants = new TreeMap<>();
  private final NavigableSet<WantedRoute> routes = new TreeSet<>();
  private final Map<ChassisName, Presence> primaries = new TreeMap<>();
  private Optional<Basis> basis = Optional.empty();
  private @Nullable Life life;
  private boolean staffed = true;
  private int actsToLive = Integer.MAX_VALUE;
  private long term;
  private long tasks;
  private boolean hasty;

  /** Has a CNMS manage the rig from now on. */
  public Headquarters(Rig rig, SplittableRandom random) {
    this(rig, rig.crews(), random);
  }

  /** The same for one region of several. */
  public Headquarters(Rig rig, List<Crew> crews, SplittableRandom random) {
    this.crews = crews;
    this.rig = rig;
    courier = new Courier(rig, random);
    rig.after(0, this::tick);
  }

  /** The active CNMS, once there is one. */
  public Cnms cnms() {
    rig.await("a CNMS", () -> life != null);
    return Objects.requireNonNull(life).cnms;
  }

  /** Does what {@code rioja wait} does. */
  public RegionState settle() {
    while (true) {
      rig.settle();
      rig.run(Timing.DEFAULT.heartbeatMillis() + TICK_MILLIS);
      long before = tasks;
      Optional<RegionState> state = outcome(ask(Cnms::settle));
      if (state.isPresent() && tasks == before) {
        return state.get();
      }
    }
  }

  /** Makes a request of the active CNMS, without waiting for the answer. */
  public <T> CompletableFuture<T> ask(BiConsumer<Cnms, CompletableFuture<T>> request) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    request.accept(cnms(), reply);
    Objects.requireNonNull(life).dueMillis = 0;
    return reply;
  }

  /** Makes a request whose answer nobody reads. It is lost if there is no CNMS. */
  <T> void tell(BiConsumer<Cnms, CompletableFuture<T>> request) {
    if (life != null) {
      request.accept(life.cnms, new CompletableFuture<>());
      life.dueMillis = 0;
    }
  }

  /** Waits for a reply, and gives its value unless it failed. */
  public <T> Optional<T> outcome(CompletableFuture<T> reply) {
    rig.await("the CNMS to answer", reply::isDone);
    return reply.isCompletedExceptionally() ? Optional.empty() : Optional.of(reply.join());
  }

  /** Kills the active CNMS at one of its next writes or errands. Another takes over at once. */
  public void killAfter(int acts) {
    actsToLive = acts;
  }

  /** Ends the active CNMS, and says whether another may start. */
  public void replace(boolean successor) {
    staffed = successor;
    actsToLive = Integer.MAX_VALUE;
    if (life != null) {
      life.cnms.retire(new RefusedException(RefusedException.Reason.NOT_PRIMARY, "the CNMS died"));
      life = null;
    }
  }

  /** Lets errands be lost, late or repeated. */
  public void setUnruly(boolean unruly) {
    courier.setUnruly(unruly);
  }

  public Orders orders() {
    Set<ChassisName> members =
        crews.stream().filter(Crew::inSite).map(Crew::name).collect(Collectors.toSet());
    return new Orders(rig.revision(), rig.site(), members, List.copyOf(routes));
  }

  /** The primaries whose leases stand. */
  public List<ChassisStatus> roles() {
    List<ChassisStatus> roles = new ArrayList<>();
    primaries.forEach(
        (name, at) ->
            roles.add(
                new ChassisStatus(name, new BoardName(at.board().name().text()), null, at.term())));
    return roles;
  }

  /** Loses what an emptied etcd would, but for the routes that were asked for. */
  public void loseRecords() {
    replace(staffed);
    grants.clear();
    primaries.clear();
    basis = Optional.empty();
  }

  /** The tasks that were sent so far. */
  public long tasks() {
    return tasks;
  }

  /** Plants a bug: a task that takes transits away counts as done, and is sent only later. */
  void makeHasty() {
    hasty = true;
  }

  private void tick() {
    rig.after(TICK_MILLIS, this::tick);
    renewLeases();
    if (!rig.etcd().serves(crews.get(0).name())) {
      replace(staffed);
    } else if (staffed) {
      try {
        life = life == null ? new Life() : life;
        life.step();
      } catch (Killed killed) {
        rig.journal().add(new Happening("FAULT", rig.nowMillis() + " ms", "the CNMS dies"));
        replace(true);
      }
    }
  }

  private void renewLeases() {
    for (Crew crew : crews) {
      crew.primary()
          .filter(Controller::reachesEtcd)
          .map(board -> new Presence(board, board.tenure().orElseThrow().term(), rig.nowMillis()))
          .filter(presence -> presence.term().equals(rig.etcd().term(crew.name())))
          .ifPresent(presence -> primaries.put(crew.name(), presence));
    }
    primaries
        .values()
        .removeIf(presence -> presence.renewedMillis() + LEASE_MILLIS < rig.nowMillis());
  }

  /** One term of one CNMS. */
  private final class Life implements Surroundings {
    private final Cnms cnms = new Cnms(++term, orders(), List.copyOf(grants.values()), basis, this);
    private final Map<ChassisName, ChassisView> seen = new HashMap<>();
    private final List<CompletableFuture<?>> replies = new ArrayList<>();
    private final Map<ChassisName, Charter> pretended = new HashMap<>();
    private List<ChassisStatus> roles = List.of();
    private long revision;
    private long dueMillis;

    void step() {
      List<ChassisStatus> now = roles();
      if (revision != rig.revision()) {
        revision = rig.revision();
        cnms.obey(orders());
        seen.clear();
        roles = List.of();
      }
      if (!now.equals(roles) || replies.removeIf(CompletableFuture::isDone)) {
        roles = now;
        cnms.see(roles);
        dueMillis = 0;
      }
      crews.forEach(
          crew -> rig.etcd().view(crew.name()).map(this::disguised).ifPresent(this::show));
      while (dueMillis <= rig.nowMillis()) {
        dueMillis = cnms.step();
      }
    }

    @Override
    public long nowMillis() {
      return rig.nowMillis();
    }

    @Override
    public String engineName() {
      return engine().map(RoutingEngine::name).orElse("none");
    }

    @Override
    public Optional<RoutingEngine> engine() {
      return rig.engine();
    }

    @Override
    public void store(List<Grant> changed) {
      for (Grant grant : changed) {
        write(
            () -> {
              basis = Optional.empty();
              grants.put(grant.chassis(), grant);
            });
      }
    }

    @Override
    public void conclude(Basis done, List<ChassisName> gone) {
      write(
          () -> {
            basis = Optional.of(done);
            gone.forEach(grants::remove);
          });
    }

    @Override
    public void setRouteWanted(WantedRoute route, boolean wanted) {
      write(wanted ? () -> routes.add(route) : () -> routes.remove(route));
    }

    @Override
    public CompletableFuture<ChassisCalls.Receipt> send(
        ChassisName chassis, ChassisCalls.Errand errand, Duration deadline) {
      act();
      Controller board = Objects.requireNonNull(primaries.get(chassis)).board();
      RouteTask task = errand.task();
      if (task != null) {
        tasks++;
        record(
            "task",
            chassis.toString(),
            "charter %d, %s, %s"
                .formatted(
                    task.charter().version(), task.charter().fibres(), task.charter().transits()));
      }
      CompletableFuture<ChassisCalls.Receipt> reply =
          hasty && task != null && removesTransits(chassis, task)
              ? pretend(board, errand, task)
              : courier.send(board, errand);
      replies.add(reply);
      return reply;
    }

    @Override
    public void record(String kind, String subject, String message) {
      rig.journal().add(new Happening(kind, subject, rig.nowMillis() + " ms: " + message));
    }

    @Override
    public void setAlarms(List<Alarm> alarms) {
      record("cnms-alarms", "region", alarms.toString());
    }

    private void show(ChassisView view) {
      if (!view.equals(seen.put(view.chassis(), view))) {
        cnms.see(view);
        dueMillis = 0;
      }
    }

    private void write(Runnable change) {
      act();
      change.run();
      act();
    }

    private void act() {
      if (actsToLive-- <= 0) {
        throw new Killed();
      }
    }

    private boolean removesTransits(ChassisName chassis, RouteTask task) {
      return !task.charter()
          .transits()
          .containsAll(Objects.requireNonNull(seen.get(chassis)).bridging().charter().transits());
    }

    private CompletableFuture<ChassisCalls.Receipt> pretend(
        Controller board, ChassisCalls.Errand errand, RouteTask task) {
      pretended.put(board.crew().name(), task.charter());
      rig.after(500, () -> replies.add(courier.send(board, errand)));
      return CompletableFuture.completedFuture(new ChassisCalls.Receipt(task.charter().version()));
    }

    private ChassisView disguised(ChassisView view) {
      Charter charter = pretended.get(view.chassis());
      if (charter == null || charter.version() <= view.bridging().charter().version()) {
        pretended.remove(view.chassis());
        return view;
      }
      return new ChassisView(
          view.chassis(),
          view.term(),
          view.siteRevision(),
          view.slots(),
          view.nodes(),
          view.switches(),
          view.ports(),
          view.routes(),
          new Bridging(charter, view.bridging().routes(), view.bridging().cutOff()));
    }
  }
}
