package rioja.cnms;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.ChassisCalls;
import rioja.cnms.plan.Ceiling;
import rioja.cnms.plan.Interior;
import rioja.cnms.plan.Interiors;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortView;
import rioja.fabric.region.Charter;
import rioja.fabric.region.RouteTask;
import rioja.fabric.site.Chassis;

/** What the CNMS knows of one chassis, and the one errand that it may have under way there. */
final class Envoy {
  static final Duration HAIL_DEADLINE = Duration.ofSeconds(3);
  static final Duration TASK_DEADLINE = Duration.ofSeconds(30);

  private static final long FIRST_RETRY_MILLIS = 250;
  private static final int MOST_DOUBLINGS = 6;

  /** After this many failed errands in a row, nobody waits for the chassis any more. */
  private static final int PATIENCE = 5;

  private record Call(
      Term term,
      @Nullable Ceiling bounds,
      CompletableFuture<ChassisCalls.Receipt> reply,
      long deadlineMillis) {}

  private final ChassisName name;
  private @Nullable Term primary;
  private @Nullable ChassisView view;
  private @Nullable Chassis declared;
  private @Nullable Interior interior;
  private Map<PortRef, PortView> ports = Map.of();
  private @Nullable Call call;
  private boolean lost;
  private int failures;
  private long retryAtMillis;

  Envoy(ChassisName name) {
    this.name = name;
  }

  ChassisName name() {
    return name;
  }

  void declare(Chassis chassis) {
    declared = chassis;
    interior = null;
  }

  void see(ChassisView next) {
    view = next;
    interior = null;
    ports = next.ports().stream().collect(Collectors.toMap(PortView::port, port -> port));
  }

  /** Takes the term of the live primary, or null if there is none. */
  void setPrimary(@Nullable Term term) {
    if (!Objects.equals(term, primary)) {
      primary = term;
      call = null;
      lost = false;
      failures = 0;
    }
  }

  Optional<Term> primary() {
    return Optional.ofNullable(primary);
  }

  Optional<ChassisView> view() {
    return Optional.ofNullable(view);
  }

  Charter charter() {
    return view == null ? Charter.NONE : view.bridging().charter();
  }

  Optional<PortView> port(PortRef port) {
    return Optional.ofNullable(ports.get(port));
  }

  Optional<Interior> interior() {
    if (interior == null && view != null && declared != null) {
      interior = Interiors.of(view, declared);
    }
    return Optional.ofNullable(interior);
  }

  /**
   * Whether a live primary has published its view, and has not failed an errand since it last
   * answered.
   */
  boolean answering() {
    return view != null && view.term().equals(primary) && !lost;
  }

  /** Whether it does not answer now but probably will soon. */
  boolean expected() {
    return primary != null && !answering() && failures < PATIENCE;
  }

  /** Whether an errand is under way, other than one to a chassis that was given up. */
  boolean busy() {
    return call != null && !lost;
  }

  /** Forgets past failures, once the chassis has done all that was asked of it. */
  void forgive() {
    if (!lost) {
      failures = 0;
    }
  }

  /** Has a chassis that was given up asked again at once, and waited for. */
  void hope() {
    failures = 0;
    retryAtMillis = Long.MIN_VALUE;
  }

  void hail(Surroundings surroundings) {
    start(surroundings, null, null, HAIL_DEADLINE);
  }

  void assign(Surroundings surroundings, RouteTask task, Ceiling bounds) {
    start(surroundings, task, bounds, TASK_DEADLINE);
  }

  /**
   * Sees how the errand stands. It is done once the view shows what the primary answered.
   *
   * @return the bounds of a charter that has just been confirmed
   */
  Optional<Ceiling> poll(Surroundings surroundings) {
    Call open = call;
    long now = surroundings.nowMillis();
    if (open == null) {
      if (lost && now >= retryAtMillis) {
        hail(surroundings);
      }
    } else if (isDone(open)) {
      call = null;
      lost = false;
      return Optional.ofNullable(open.bounds());
    } else if (open.reply().isCompletedExceptionally() || now >= open.deadlineMillis()) {
      call = null;
      lost = true;
      retryAtMillis = now + (FIRST_RETRY_MILLIS << Math.min(failures++, MOST_DOUBLINGS));
    }
    return Optional.empty();
  }

  long nextPollMillis() {
    if (call != null) {
      return call.deadlineMillis();
    }
    return lost ? retryAtMillis : Long.MAX_VALUE;
  }

  private boolean isDone(Call open) {
    return open.reply().isDone()
        && !open.reply().isCompletedExceptionally()
        && view != null
        && view.term().equals(open.term())
        && charter().version() >= open.reply().join().version();
  }

  private void start(
      Surroundings surroundings,
      @Nullable RouteTask task,
      @Nullable Ceiling bounds,
      Duration deadline) {
    Term term = Objects.requireNonNull(primary);
    call =
        new Call(
            term,
            bounds,
            surroundings.send(name, new ChassisCalls.Errand(term, task), deadline),
            surroundings.nowMillis() + deadline.toMillis());
  }
}
