package rioja.simulation;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.RouteTask;
import rioja.fabric.site.Chassis;

/** The controllers of one chassis of a {@link Rig}. */
public final class Crew {
  private final Rig rig;
  private final Chassis built;
  private final List<Controller> controllers;

  Crew(Rig rig, Chassis built) {
    this.rig = rig;
    this.built = built;
    controllers =
        built.controllers().stream().map(spec -> new Controller(rig, this, spec.name())).toList();
  }

  public ChassisName name() {
    return built.name();
  }

  /** As the site in force describes it, or as it was built if the site leaves it out. */
  public Chassis chassis() {
    return rig.site().find(name()).orElse(built);
  }

  public boolean inSite() {
    return rig.site().find(name()).isPresent();
  }

  public List<Controller> controllers() {
    return controllers;
  }

  /** The board that can run and leads in the latest term. */
  public Optional<Controller> primary() {
    return controllers.stream()
        .filter(board -> !board.frozen() && board.tenure().isPresent())
        .max(Comparator.comparing(board -> board.tenure().orElseThrow().term()));
  }

  /** What the primary's manager last published. */
  public Optional<ChassisView> view() {
    return primary().flatMap(Controller::view);
  }

  public boolean running() {
    return controllers.stream().anyMatch(Controller::running);
  }

  /** Whether one board leads, and knows of the other as standby exactly if that one runs. */
  public boolean rolesAgreed() {
    long running = controllers.stream().filter(Controller::running).count();
    return controllers.stream().filter(board -> board.tenure().isPresent()).count() == 1
        && primary()
            .filter(board -> (board.role().standby() != null) == (running == 2))
            .isPresent();
  }

  /** Gives the primary's manager a task. The reply does not wait for etcd. */
  public CompletableFuture<ChassisView> accept(RouteTask task) {
    CompletableFuture<ChassisView> reply = new CompletableFuture<>();
    primary().orElseThrow().manager().accept(task, reply);
    return reply;
  }

  /** Does what {@code rioja wait} does for one chassis. */
  public ChassisView settle() {
    long deadline = rig.nowMillis() + Rig.PATIENCE_MILLIS;
    while (rig.nowMillis() < deadline) {
      rig.await("a primary in " + name(), () -> primary().filter(Controller::managing).isPresent());
      Controller board = primary().orElseThrow();
      CompletableFuture<ChassisView> settled = new CompletableFuture<>();
      board.manager().settle(settled);
      rig.runUntil(() -> settled.isDone() || !primary().equals(Optional.of(board)), deadline);
      if (settled.isDone() && !settled.isCompletedExceptionally()) {
        return settled.join();
      }
    }
    throw rig.timedOut(name() + " to settle");
  }
}
