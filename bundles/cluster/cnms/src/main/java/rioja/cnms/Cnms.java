package rioja.cnms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.RegionRoute;
import rioja.cluster.region.RegionState;
import rioja.cnms.plan.Ceiling;
import rioja.cnms.plan.PlanningException;
import rioja.cnms.plan.RegionPlanner;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Chassis;
import rioja.platform.RefusedException;

/**
 * Manages one region for one term. It has no thread, clock or I/O: one thread tells it what has
 * happened and calls {@link #step}.
 *
 * <p>A change takes three stages. A roll call shows which chassis answer, and that their views are
 * current. Then the region is planned, and a {@link Rollout} puts the plan in force.
 */
public final class Cnms {
  private final long term;
  private final Surroundings surroundings;
  private final Grants grants;
  private final NavigableMap<ChassisName, Envoy> envoys = new TreeMap<>();
  private final RegionPlanner planner = new RegionPlanner();
  private final Cues cues = new Cues();
  private final RouteDesk desk = new RouteDesk();
  private final Bulletin bulletin;
  private final List<CompletableFuture<RegionState>> settling = new ArrayList<>();
  private Orders orders;
  private @Nullable Picture picture;
  private @Nullable Rollout rollout;
  private boolean rollCalled;
  private boolean settled;

  /** Takes over from the records of its predecessors. */
  public Cnms(
      long term,
      Orders orders,
      List<Grant> stored,
      Optional<Basis> basis,
      Surroundings surroundings) {
    this.term = term;
    this.orders = orders;
    this.surroundings = surroundings;
    grants = new Grants(stored, basis, surroundings);
    bulletin = new Bulletin(surroundings);
    enlist();
  }

  public void obey(Orders next) {
    boolean sameSite =
        next.siteRevision() == orders.siteRevision()
            && next.site().equals(orders.site())
            && next.members().equals(orders.members());
    if (!sameSite || !next.routes().equals(orders.routes())) {
      orders = next;
      picture = null;
    }
    if (!sameSite) {
      enlist();
    }
  }

  /** Takes a chassis's latest view from etcd. */
  public void see(ChassisView view) {
    Envoy envoy = envoys.get(view.chassis());
    if (envoy != null) {
      envoy.see(view);
      picture = null;
    }
  }

  /** Takes the roles in all chassis. */
  public void see(List<ChassisStatus> roles) {
    Map<ChassisName, Term> primaries = new HashMap<>();
    roles.stream()
        .filter(each -> each.primary() != null)
        .forEach(each -> primaries.put(each.name(), each.term()));
    envoys.forEach((name, envoy) -> envoy.setPrimary(primaries.get(name)));
  }

  /**
   * Hears that an engine has come or gone, or that another was chosen. This alone changes no route.
   */
  public void engineChanged() {
    planner.forget();
    cues.reset();
  }

  public void addRoute(String a, String b, CompletableFuture<RegionRoute> reply) {
    desk.add(orders, a, b, reply);
  }

  public void removeRoute(String a, String b, CompletableFuture<Boolean> reply) {
    desk.remove(orders, a, b, reply);
  }

  public List<RegionRoute> routes() {
    RouteDesk.requireOnDemand(orders);
    RouteReport report = new RouteReport(picture());
    return orders.routes().stream().map(report::describe).toList();
  }

  /** Completes the request once every chassis that answers has confirmed all that it is to have. */
  public void settle(CompletableFuture<RegionState> request) {
    settling.removeIf(CompletableFuture::isDone);
    settling.add(request);
    envoys.values().forEach(Envoy::hope);
  }

  public RegionState state() {
    Picture now = picture();
    List<RegionState.Member> members =
        envoys.values().stream()
            .map(
                each ->
                    new RegionState.Member(
                        each.name(),
                        !each.answering(),
                        grants.of(each.name()).version(),
                        each.charter().version()))
            .toList();
    List<RegionState.Fibre> fibres = new ArrayList<>();
    now.fibres()
        .forEach((fibre, state) -> fibres.add(new RegionState.Fibre(fibre.a(), fibre.b(), state)));
    List<RegionState.Unrouted> unrouted = new ArrayList<>();
    now.unrouted().forEach((from, to) -> unrouted.add(new RegionState.Unrouted(from, to)));
    return new RegionState(
        term,
        surroundings.engineName(),
        orders.onDemand(),
        settled,
        members,
        fibres,
        unrouted,
        bulletin.alarms());
  }

  /** Fails those who wait, because this CNMS will take no more steps. */
  public void retire(RefusedException cause) {
    settling.forEach(request -> request.completeExceptionally(cause));
    desk.retire(cause);
  }

  /**
   * Does whatever is due.
   *
   * @return when to call again, unless something happens first
   */
  public long step() {
    collectReplies();
    settled = false;
    long due = Long.MAX_VALUE;
    if (envoys.values().stream().noneMatch(Envoy::busy)) {
      due = rollout == null ? consider() : carryOn(rollout);
    }
    due = Math.min(due, bulletin.update(picture(), envoys.values()));
    if (settled) {
      settling.forEach(request -> request.complete(state()));
      settling.clear();
    }
    return envoys.values().stream().mapToLong(Envoy::nextPollMillis).reduce(due, Math::min);
  }

  /** Lowers the ceiling of each chassis that has confirmed a charter. */
  private void collectReplies() {
    List<Grant> lowered = new ArrayList<>();
    for (Envoy envoy : envoys.values()) {
      Grant grant = grants.of(envoy.name());
      envoy
          .poll(surroundings)
          .map(
              bounds ->
                  new Grant(envoy.name(), grant.version(), bounds.and(grants.outOfReach(envoy))))
          .filter(confirmed -> !confirmed.equals(grant))
          .ifPresent(lowered::add);
    }
    grants.store(lowered);
  }

  private long carryOn(Rollout current) {
    try {
      if (!current.holds(picture().basis(orders))) {
        rollout = null;
      } else if (!current.advance(envoys.values(), surroundings)) {
        grants.conclude(current.basis(), orders.members());
        rollout = null;
      }
    } catch (PlanningException stuck) {
      bulletin.planFailed(String.valueOf(stuck.getMessage()));
      rollout = null;
    }
    return surroundings.nowMillis();
  }

  /** With no plan under way: rests, calls the roll, or plans. */
  private long consider() {
    long now = surroundings.nowMillis();
    Optional<String> blindSpot = picture().blindSpot();
    bulletin.setBlindSpot(blindSpot);
    if (blindSpot.isPresent()) {
      rollCalled = false;
      desk.refuseWaiting("no route can change while " + blindSpot.get());
      return Long.MAX_VALUE;
    }
    long due = cues.dueMillis(picture(), envoys.values(), grants, now);
    if (due == Long.MAX_VALUE && envoys.values().stream().noneMatch(this::isExpected)) {
      desk.answer(picture());
    }
    if (due > now && !desk.hasWaiting()) {
      rest(due == Long.MAX_VALUE);
      return due;
    }
    rollCalled = !rollCalled;
    if (rollCalled) {
      envoys.values().stream()
          .filter(each -> each.answering() && picture().hasFibres(each.name()))
          .forEach(each -> each.hail(surroundings));
    } else if (due <= now) {
      replan();
    } else {
      desk.serveNext(picture(), this::plan, this::commit);
    }
    return now;
  }

  private void rest(boolean nothingToDo) {
    rollCalled = false;
    if (nothingToDo) {
      settled = envoys.values().stream().noneMatch(this::isCatchingUp);
      bulletin.atRest(picture(), cues.gaveUp());
    }
    if (settled) {
      envoys.values().forEach(Envoy::forgive);
    }
  }

  private boolean isExpected(Envoy envoy) {
    return picture().hasFibres(envoy.name()) && envoy.expected();
  }

  private boolean isCatchingUp(Envoy envoy) {
    long revision = envoy.view().map(ChassisView::siteRevision).orElse(0L);
    boolean lagging = envoy.answering() && revision < orders.siteRevision();
    return isExpected(envoy) || (lagging && picture().hasFibres(envoy.name()));
  }

  private void replan() {
    boolean changes = false;
    try {
      changes = begin(plan(orders));
    } catch (PlanningException failure) {
      bulletin.planFailed(String.valueOf(failure.getMessage()));
    }
    cues.planned(picture(), envoys.values(), changes);
  }

  private RegionPlanner.Plan plan(Orders given) {
    NavigableMap<ChassisName, Ceiling> held = grants.held(envoys.values());
    Map<ChassisName, Ceiling> reserved = new TreeMap<>(held);
    envoys.values().stream()
        .filter(Envoy::answering)
        .forEach(each -> reserved.put(each.name(), grants.outOfReach(each)));
    try {
      return planner.plan(
          new RegionPlanner.Brief(
              picture().network(),
              picture().silent(),
              given.demand(),
              name -> held.getOrDefault(name, Ceiling.NONE),
              reserved,
              picture().tops()),
          () ->
              surroundings
                  .engine()
                  .orElseThrow(() -> new PlanningException("it is not installed")));
    } catch (PlanningException failure) {
      throw new PlanningException(
          "the routing engine '%s' gives no plan: %s"
              .formatted(surroundings.engineName(), failure.getMessage()));
    }
  }

  /** Makes a route command durable. From here on it takes effect, under this CNMS or the next. */
  private void commit(WantedRoute route, boolean wanted, RegionPlanner.Plan plan) {
    surroundings.setRouteWanted(route, wanted);
    surroundings.record(
        wanted ? "route-added" : "route-removed", route.a().toString(), route.toString());
    obey(orders.with(route, wanted));
    begin(plan);
  }

  private boolean begin(RegionPlanner.Plan plan) {
    rollout = new Rollout(picture().basis(orders), plan.targets(), envoys.values(), grants);
    List<ChassisName> changed = rollout.pending();
    bulletin.planned(changed);
    return !changed.isEmpty();
  }

  private Picture picture() {
    if (picture == null || !picture.isCurrent()) {
      picture = new Picture(orders, envoys);
    }
    return picture;
  }

  private void enlist() {
    rollout = null;
    envoys.keySet().retainAll(orders.members());
    for (Chassis chassis : orders.site().chassis()) {
      if (orders.members().contains(chassis.name())) {
        envoys.computeIfAbsent(chassis.name(), Envoy::new).declare(chassis);
      }
    }
  }
}
